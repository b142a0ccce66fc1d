// Linked into the launcher that the integration tests build with sanitizers. The sandbox's init
// gets no environment, so the options cannot come from there.
const char *__asan_default_options(void);  // NOLINT(*-reserved-identifier,cert-dcl*)

// The leak checker traces its own process, which the init forbids. The unit tests run with it.
const char *__asan_default_options(void) {  // NOLINT(*-reserved-identifier,cert-dcl*)
  return "detect_leaks=0:verify_asan_link_order=0";
}
