#include <fmt/format.h>

#include <algorithm>

#include "app/amounts.h"
#include "app/studio/download.h"
#include "app/studio/jobs.h"
#include "app/studio/zip.h"

namespace brazier::app::studio {
namespace {

std::string ending_for(const Request& request) {
  for (const FormatInfo& format : formats()) {
    if (format.name == request.format) return fmt::format("{}{}", request.sequence ? "_%04d" : "", format.ending);
  }
  throw Error{fmt::format("there is no format \"{}\"", request.format)};
}

Exported export_to(const Download& download, const Request& request, const FileReader& read, const Channel& channel) {
  ExportOptions options;
  options.read = read;
  if (!request.max_bytes.empty()) options.max_bytes = parse_bytes("the size limit", request.max_bytes);
  options.monitor.warn = [&](const std::string& message) { channel.warning(download.without_folder(message)); };
  options.monitor.progress = [&, told = 0.0](double done) mutable {
    channel.check();
    if (done >= told + 0.01) channel.progress(told = done);
    return true;
  };
  const std::vector<Output> outputs{{download.path(ending_for(request)).string(), request.format}};
  try {
    return export_fire(Recipe::parse(request.toml), outputs, options).front();
  } catch (const Error& error) {
    throw Error{download.without_folder(error.what()), error.key(), error.line()};
  } catch (const IoError& error) {
    throw IoError{download.without_folder(error.what())};
  }
}

}  // namespace

void send_export(const Request& request, const FileReader& read, const Channel& channel) {
  const Download download{request.name};
  const Exported made = export_to(download, request, read, channel);
  channel.exported(made);
  if (made.files.size() == 1) return send_file(made.files.front(), channel);
  const auto path = download.path(fmt::format("-{}.zip", request.sequence ? "frames" : request.format));
  ZipWriter zip{path};
  for (const std::string& file : made.files) zip.add_file(file);
  zip.finish();
  send_file(path, channel);
}

}  // namespace brazier::app::studio
