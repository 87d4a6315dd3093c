#include "view/demos/demo.hpp"

#include <array>

namespace sunder::app::view {

std::span<const Demo> demos() {
    static const std::array all{explode_demo(),    sever_demo(),     bullet_holes_demo(),   carnage_demo(),
                                ribbons_demo(),    pooling_demo(),   fracture_modes_demo(), decals_demo(),
                                demolition_demo(), character_demo(), range_demo(),          collapse_demo()};
    return all;
}

}  // namespace sunder::app::view
