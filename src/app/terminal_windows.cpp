#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <optional>

#include "app/terminal.h"
#include "brazier/error.h"

namespace brazier::app {
namespace {

/// Nothing unless the stream is a console.
std::optional<DWORD> console_mode(DWORD stream) {
  DWORD mode = 0;
  if (GetConsoleMode(GetStdHandle(stream), &mode) == 0) return std::nullopt;
  return mode;
}

// The console outlives us, so what we change of it is put back.
const UINT original_code_page = GetConsoleOutputCP();
const std::optional<DWORD> original_input = console_mode(STD_INPUT_HANDLE);
const std::optional<DWORD> original_output = console_mode(STD_OUTPUT_HANDLE);
const std::optional<DWORD> original_error = console_mode(STD_ERROR_HANDLE);
std::atomic<bool> is_taken = false;

void add_to_output_modes(DWORD flags) {
  if (original_output) SetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), *original_output | flags);
  if (original_error) SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), *original_error | flags);
}

void restore_output() {
  add_to_output_modes(0);
  SetConsoleOutputCP(original_code_page);
}

void give_back() {
  if (!is_taken) return;
  SetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), *original_input);
  Terminal::write(Terminal::leaving);
  is_taken = false;
}

/// As a Unix terminal would send it.
std::string typed(const KEY_EVENT_RECORD& key) {
  switch (key.wVirtualKeyCode) {
    case VK_UP: return "\x1b[A";
    case VK_DOWN: return "\x1b[B";
    case VK_RIGHT: return "\x1b[C";
    case VK_LEFT: return "\x1b[D";
    default: break;
  }
  const wchar_t letter = key.uChar.UnicodeChar;
  return letter > 0 && letter < 128 ? std::string(1, static_cast<char>(letter)) : "";
}

}  // namespace

void prepare_standard_streams() {
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  static_cast<void>(std::atexit(restore_output));
  static_cast<void>(std::at_quick_exit(restore_output));
  add_to_output_modes(ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  SetConsoleOutputCP(CP_UTF8);
}

bool stderr_is_terminal() { return original_error.has_value(); }

// Explorer gives a program a console of its own. In a terminal, the shell shares it.
bool started_by_double_click() {
  DWORD process = 0;
  return original_input && original_output && GetConsoleProcessList(&process, 1) == 1;
}

Terminal::Terminal() {
  if (!original_input || !original_output) throw Error{missing};
  static_cast<void>(std::at_quick_exit(give_back));
  is_taken = true;
  // With this flag alone, keys come as they are pressed and Ctrl-C still stops the program.
  SetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), ENABLE_PROCESSED_INPUT);
  write(entering);
}

Terminal::~Terminal() { give_back(); }

// Windows has no Ctrl-Z.
void Terminal::suspend() {}

Size Terminal::size() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &screen) == 0) return {80, 24};
  return {screen.srWindow.Right - screen.srWindow.Left + 1, screen.srWindow.Bottom - screen.srWindow.Top + 1};
}

bool Terminal::has_true_color() { return true; }

void Terminal::write(std::string_view text) {
  for (DWORD count = 0; !text.empty(); text.remove_prefix(count)) {
    if (WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), text.data(), static_cast<DWORD>(text.size()), &count, nullptr) == 0)
      return;
  }
}

std::string Terminal::read_keys(double seconds) {
  const HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  const ULONGLONG end = GetTickCount64() + static_cast<ULONGLONG>(std::ceil(std::max(seconds, 0.0) * 1000));
  // The mouse, the window and keys that come up all wake the wait too.
  std::string keys;
  while (keys.empty()) {
    if (WaitForSingleObject(input, static_cast<DWORD>(end - std::min(end, GetTickCount64()))) == WAIT_TIMEOUT)
      return {};
    INPUT_RECORD event{};
    DWORD count = 0;
    if (ReadConsoleInputW(input, &event, 1, &count) == 0) return "q";
    if (event.EventType == KEY_EVENT && event.Event.KeyEvent.bKeyDown != 0) keys = typed(event.Event.KeyEvent);
  }
  return keys;
}

}  // namespace brazier::app
