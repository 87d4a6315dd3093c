#include "view/demos/counts.hpp"

#include "common/terminal.hpp"

#include <fmt/format.h>

namespace sunder::app::view {

std::string count_fragments(const Viewer& viewer) {
    std::size_t fragments = 0;
    std::size_t islands = 0;
    for (const std::unique_ptr<Actor>& actor : viewer.stage().actors()) {
        fragments += actor->body().fragment_count();
        islands += actor->body().island_count();
    }
    return fmt::format("{} in {}", counted(fragments, "fragment"), counted(islands, "island"));
}

std::string count_blood(const Viewer& viewer) {
    const Blood& blood = viewer.stage().scene().blood();
    std::vector<OpenWound> open;
    blood.wounds(open);
    return fmt::format("{}   {}   {}", counted(open.size(), "open wound"), counted(blood.totals().stains, "stain"),
                       counted(blood.pools().all().size(), "pool"));
}

}  // namespace sunder::app::view
