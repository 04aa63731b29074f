// GLib and the libraries on it need gettext, which Windows lacks. Brazier's messages are English, so theirs stay so
// too.
#pragma once
#pragma GCC system_header

#define LC_MESSAGES 1729
#define GIVES_FORMAT(argument) __attribute__((format_arg(argument))) static inline char*

GIVES_FORMAT(1) gettext(const char* text) { return (char*)text; }
GIVES_FORMAT(2) dgettext(const char* domain, const char* text) { return (char*)text; }
GIVES_FORMAT(2) dcgettext(const char* domain, const char* text, int category) { return (char*)text; }
GIVES_FORMAT(2) ngettext(const char* one, const char* many, unsigned long n) { return (char*)(n == 1 ? one : many); }
GIVES_FORMAT(3) dngettext(const char* domain, const char* one, const char* many, unsigned long n) {
  return ngettext(one, many, n);
}

static inline char* textdomain(const char* domain) { return (char*)(domain ? domain : "messages"); }
static inline char* bindtextdomain(const char* domain, const char* folder) { return (char*)folder; }
static inline char* bind_textdomain_codeset(const char* domain, const char* codeset) { return (char*)codeset; }
