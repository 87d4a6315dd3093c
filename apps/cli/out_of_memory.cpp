#include "cli/out_of_memory.hpp"

#include "common/exit.hpp"
#include "common/terminal.hpp"

#include <nlohmann/json.hpp>

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <new>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/resource.h>
#endif

namespace sunder::app::cli {
namespace {

/// Put into words beforehand, while there is still the memory.
struct LastWords {
    std::string diagnostic;
    std::string report;
    std::mutex speaking;
};

LastWords& last_words() {
    static LastWords words;
    return words;
}

[[noreturn]] void say_last_words() {
    LastWords& words = last_words();
    const std::scoped_lock only_one_thread(words.speaking);
    std::fputs(words.diagnostic.c_str(), stderr);
    std::fputs(words.report.c_str(), stdout);
    std::fflush(stdout);
    std::_Exit(static_cast<int>(Exit::failure));
}

/// glibc sets aside 64 MiB of addresses for each thread, which on many cores would use up a cap on them.
void spare_capped_addresses() {
#ifdef __GLIBC__
    rlimit limit{};
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) mallopt(M_ARENA_MAX, 2);
#endif
}

}  // namespace

std::string out_of_memory_message(const std::string& name) {
    return name + ": out of memory; try a simpler model or fewer pieces";
}

void fail_when_out_of_memory(const std::string& name, bool json) {
    const std::string message = out_of_memory_message(name);
    last_words().diagnostic = diagnostic_text(message) + '\n';
    last_words().report = json ? json_text({{"error", message}}) + '\n' : "";
    std::set_new_handler(say_last_words);
    spare_capped_addresses();
}

}  // namespace sunder::app::cli
