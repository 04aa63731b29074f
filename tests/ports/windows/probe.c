// Another program on the same Windows. `probe hold FILE` keeps a file open, as a viewer does, until its input ends.
// Under the name ffmpeg.exe it lets us down in the way that $FFMPEG_DOES names.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static void read_all_input(void) {
  static char bytes[65536];
  DWORD count = 0;
  while (ReadFile(GetStdHandle(STD_INPUT_HANDLE), bytes, sizeof bytes, &count, NULL) && count > 0) continue;
}

int main(int argc, char** argv) {
  if (argc == 3 && strcmp(argv[1], "hold") == 0) {
    if (fopen(argv[2], "rb") == NULL) return 1;
    puts("held");
    fflush(stdout);
    read_all_input();
    return 0;
  }
  const char* does = getenv("FFMPEG_DOES");
  if (strcmp(does, "chatter") == 0) {
    for (int line = 0; line < 30000; ++line) puts("chatter");
    read_all_input();
    return 3;
  }
  if (strcmp(does, "hang") == 0) {
    fclose(fopen("started", "w"));
    Sleep(INFINITE);
  }
  fputs("Bad luck\n", stderr);
  return 1;
}
