#include <fmt/format.h>
#include <io.h>
#include <windows.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <future>
#include <sstream>
#include <system_error>

#include "io/path.h"
#include "io/system/disk.h"
#include "io/system/process.h"

namespace brazier {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
  void operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

namespace {

constexpr std::chrono::milliseconds between_checks{50};

void require_success(bool succeeded) {
  if (!succeeded) throw std::system_error{static_cast<int>(GetLastError()), std::system_category()};
}

// NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives a handle as a number
HANDLE handle_of(std::FILE* stream) { return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))); }

std::wstring widened(const std::string& utf8) { return path_of(utf8).native(); }

/// Returns 0, or an error's number. A plain pipe cannot be asked whether it has room, so another thread waits on it.
DWORD write_unless_cancelled(HANDLE to, std::string_view bytes, const CancelCheck& check_cancel) {
  std::future<DWORD> writing = std::async(std::launch::async, [=]() mutable -> DWORD {
    constexpr std::size_t most_at_once = 1 << 20;
    for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
      if (WriteFile(to, bytes.data(), static_cast<DWORD>(std::min(bytes.size(), most_at_once)), &count, nullptr) == 0)
        return GetLastError();
    }
    return 0;
  });
  try {
    while (writing.wait_for(between_checks) == std::future_status::timeout) check_cancel();
  } catch (...) {
    do CancelIoEx(to, nullptr);
    while (writing.wait_for(std::chrono::milliseconds{1}) == std::future_status::timeout);
    throw;
  }
  return writing.get();
}

/// A program gets one line, and splits it itself. Backslashes count as escapes only before a quote.
std::wstring command_line(const std::vector<std::string>& arguments) {
  std::string line;
  for (const std::string& argument : arguments) {
    line += line.empty() ? "\"" : " \"";
    std::size_t backslashes = 0;
    for (const char letter : argument) {
      if (letter == '"') line.append(backslashes + 1, '\\');
      backslashes = letter == '\\' ? backslashes + 1 : 0;
      line += letter;
    }
    line.append(backslashes, '\\') += '"';
  }
  return widened(line);
}

/// That of brazier.exe, or of brazier.dll in another program.
std::filesystem::path own_folder() {
  HMODULE module = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                     reinterpret_cast<const wchar_t*>(&own_folder), &module);
  constexpr DWORD longest_path = 32767;
  std::wstring path(longest_path, L'\0');
  path.resize(GetModuleFileNameW(module, path.data(), longest_path));
  return std::filesystem::path{path}.parent_path();
}

/// Beside us, or else on the PATH. Windows' own search would look in the working folder too, as it does for an empty
/// entry.
std::wstring find_program(const std::string& name) {
  std::vector<std::filesystem::path> folders{own_folder()};
  const wchar_t* variable = _wgetenv(L"PATH");
  std::wistringstream entries{variable != nullptr ? variable : L""};
  for (std::wstring entry; std::getline(entries, entry, L';');) {
    std::erase(entry, L'"');
    if (!entry.empty()) folders.emplace_back(entry);
  }
  for (const std::filesystem::path& folder : folders) {
    const std::filesystem::path program = folder / path_of(name + ".exe");
    if (GetFileAttributesW(program.c_str()) != INVALID_FILE_ATTRIBUTES) return program.native();
  }
  throw std::system_error{std::make_error_code(std::errc::no_such_file_or_directory)};
}

/// Starts it suspended. It inherits its three streams and no other handle, and has no share in our console or Ctrl-C.
PROCESS_INFORMATION create_process(const std::vector<std::string>& arguments, std::array<HANDLE, 3> streams) {
  const std::wstring program = find_program(arguments.front());
  std::wstring line = command_line(arguments);
  std::array<Handle, 3> copies;
  for (std::size_t i = 0; i < streams.size(); ++i) {
    const HANDLE self = GetCurrentProcess();
    require_success(DuplicateHandle(self, streams[i], self, &streams[i], 0, TRUE, DUPLICATE_SAME_ACCESS) != 0);
    copies[i].reset(streams[i]);
  }

  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> attributes(size);
  STARTUPINFOEXW start{};
  start.StartupInfo.cb = sizeof start;
  start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  start.StartupInfo.hStdInput = streams[0];
  start.StartupInfo.hStdOutput = streams[1];
  start.StartupInfo.hStdError = streams[2];
  start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
  require_success(InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size) != 0);
  const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)> list{
      start.lpAttributeList, DeleteProcThreadAttributeList};
  require_success(UpdateProcThreadAttribute(list.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams.data(),
                                            sizeof streams, nullptr, nullptr) != 0);

  PROCESS_INFORMATION made{};
  require_success(CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                                 CREATE_SUSPENDED | DETACHED_PROCESS | EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr,
                                 &start.StartupInfo, &made) != 0);
  return made;
}

}  // namespace

/// A program with a pipe to or from us. All else that it prints goes to a file, so it never waits for us to read that.
class WindowsProcess {
 public:
  /// With an `input` the pipe is its standard output, and without one its standard input.
  WindowsProcess(const std::vector<std::string>& arguments, HANDLE input) : printed_{open_temporary()} {
    if (!printed_) throw std::system_error{errno, std::generic_category()};
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    constexpr DWORD pipe_bytes = 1 << 16;
    require_success(CreatePipe(&reading, &writing, nullptr, pipe_bytes) != 0);
    pipe.reset(input != nullptr ? reading : writing);
    const Handle its_end{input != nullptr ? writing : reading};

    // The job ends with us, however we end, and takes with it all that the program has started.
    job_.reset(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    require_success(
        job_ && SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits) != 0);

    const HANDLE file = handle_of(printed_.get());
    const PROCESS_INFORMATION made = create_process(
        arguments, input != nullptr ? std::array{input, writing, file} : std::array{reading, file, file});
    process_.reset(made.hProcess);
    AssignProcessToJobObject(job_.get(), made.hProcess);
    ResumeThread(Handle{made.hThread}.get());
  }
  ~WindowsProcess() { kill(); }

  void kill() const {
    TerminateJobObject(job_.get(), 1);
    TerminateProcess(process_.get(), 1);
    WaitForSingleObject(process_.get(), INFINITE);
  }

  /// If it failed, says how.
  [[nodiscard]] std::optional<std::string> wait(const CancelCheck& check_cancel) const {
    while (WaitForSingleObject(process_.get(), between_checks.count()) == WAIT_TIMEOUT) check_cancel();
    DWORD code = 0;
    GetExitCodeProcess(process_.get(), &code);
    if (code == 0) return std::nullopt;
    return fmt::format("exited with code {}", static_cast<int>(code));
  }

  /// The start of it. Call after wait(), since the program shares the file's position.
  [[nodiscard]] std::string printed() const {
    std::string said(4096, '\0');
    std::rewind(printed_.get());
    said.resize(std::fread(said.data(), 1, said.size(), printed_.get()));
    std::erase(said, '\r');
    return said;
  }

  Handle pipe;

 private:
  std::unique_ptr<std::FILE, HandleCloser> printed_;
  Handle job_;
  Handle process_;
};

bool write_when_ready(std::FILE* stream, std::string_view bytes, const CancelCheck& check_cancel) {
  if (std::fflush(stream) != 0) return false;
  // Past the C library, which would put a carriage return before each byte of 10.
  switch (write_unless_cancelled(handle_of(stream), bytes, check_cancel)) {
    case 0: return true;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED: errno = EPIPE; break;
    case ERROR_DISK_FULL: errno = ENOSPC; break;
    default: errno = EIO;
  }
  return false;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): other systems need a copy of the arguments
ChildProcess::ChildProcess(std::vector<std::string> arguments, CancelCheck check_cancel)
    : check_cancel_{std::move(check_cancel)}, process_{std::make_unique<WindowsProcess>(arguments, nullptr)} {}

ChildProcess::~ChildProcess() { stop(); }

void ChildProcess::stop() { process_->kill(); }

bool ChildProcess::write(std::string_view bytes) {
  return write_unless_cancelled(process_->pipe.get(), bytes, check_cancel_) == 0;
}

std::optional<std::string> ChildProcess::finish() {
  process_->pipe.reset();
  std::optional<std::string> failure = process_->wait(check_cancel_);
  messages_ = process_->printed();
  return failure;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): other systems need a copy of the arguments
ProgramOutput::ProgramOutput(std::vector<std::string> arguments, std::FILE* input) {
  // Not rewind(), which knows nothing of where an earlier program left the file.
  SetFilePointer(handle_of(input), 0, nullptr, FILE_BEGIN);
  process_ = std::make_unique<WindowsProcess>(arguments, handle_of(input));
}

ProgramOutput::~ProgramOutput() = default;

std::size_t ProgramOutput::read(std::span<std::byte> bytes) const {
  std::size_t got = 0;
  for (DWORD count = 0; got < bytes.size(); got += count) {
    const auto wanted = static_cast<DWORD>(std::min<std::size_t>(bytes.size() - got, MAXDWORD));
    if (ReadFile(process_->pipe.get(), &bytes[got], wanted, &count, nullptr) == 0) break;
  }
  return got;
}

ProgramEnd ProgramOutput::finish() {
  return {process_->wait([] {}), false, process_->printed()};
}

}  // namespace brazier
