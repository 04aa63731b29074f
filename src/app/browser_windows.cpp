#include <objbase.h>
#include <shellapi.h>
#include <windows.h>

#include <thread>

#include "app/browser.h"

namespace brazier::app {

// The shell needs COM, and may wait while it asks the user which browser to use.
void open_in_browser(const std::string& address) {
  std::thread{[address] {
    CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
    SHELLEXECUTEINFOA request{};
    request.cbSize = sizeof request;
    request.fMask = SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI;
    request.lpFile = address.c_str();
    request.nShow = SW_SHOWNORMAL;
    ShellExecuteExA(&request);
    CoUninitialize();
  }}.detach();
}

}  // namespace brazier::app
