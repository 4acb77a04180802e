// Checks the module in a string, as a compiler might between two of its passes.
//   cc example.c $(pkg-config --cflags --libs libhlocheck)
//   ./a.out "$(pkg-config --variable=plugindir libhlocheck)"
#include <hlocheck/hlocheck.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const hlocheck_string folders[] = {{argv[1], strlen(argv[1])}};
  const hlocheck_engine_options options = {sizeof options,
                                           .plugin_folders = HLOCHECK_ARRAY(folders)};
  hlocheck_engine* engine = hlocheck_engine_new(&options);

  const hlocheck_string text =
      HLOCHECK_STRING("ENTRY e {\n x = f32[4] parameter(0)\n y = f32[5] abs(x)\n}");
  hlocheck_file* file = hlocheck_file_new(text, (hlocheck_string)HLOCHECK_STRING("after-my-pass"));
  hlocheck_report* report = hlocheck_engine_check(engine, file);
  if (report == NULL) fprintf(stderr, "%s\n", hlocheck_last_error());

  hlocheck_report_finding finding = {sizeof finding};
  for (uint32_t i = 0; hlocheck_report_get(report, i, &finding); ++i) {
    printf("line %u: %.*s\n", finding.line, (int)finding.message.size, finding.message.data);
  }
  const int status = report == NULL ? 2 : !hlocheck_report_passed(report);
  hlocheck_report_free(report);
  hlocheck_file_free(file);
  hlocheck_engine_free(engine);
  return status;
}
