#include "view/show/panel.hpp"

#include "view/failure.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <cctype>

namespace sunder::app::view {
namespace {

/// Each draws an option's widget, and gives the numbers that it now has.
std::vector<double> option_widget(const script::NamedOption& option, const char* label, std::uint32_t* field) {
    constexpr std::uint32_t most_pieces = 1000;
    const auto least = static_cast<std::uint32_t>(option.least);
    const auto most = option.name == "pieces" ? most_pieces : static_cast<std::uint32_t>(option.most);
    if (most <= most_pieces) {
        ImGui::SliderScalar(label, ImGuiDataType_U32, field, &least, &most, "%u", ImGuiSliderFlags_Logarithmic);
    } else {
        ImGui::DragScalar(label, ImGuiDataType_U32, field, 0.2F, &least, &most);
    }
    return {static_cast<double>(*field)};
}

std::vector<double> option_widget(const script::NamedOption& option, const char* label, float* field) {
    if (option.most == 1) {
        ImGui::SliderFloat(label, field, 0, 1, "%.3f");
    } else {
        ImGui::DragFloat(label, field, std::max(0.01F * *field, 0.001F), 0, 1e15F, "%.4g");
    }
    return {*field};
}

std::vector<double> option_widget(const script::NamedOption& option, const char* label, Vec3* field) {
    vec3 numbers = to_glm(*field);
    ImGui::SliderFloat3(label, glm::value_ptr(numbers), option.least < 0 ? -1 : 0, 1, "%.2f");
    *field = to_sunder(numbers);
    return {numbers.x, numbers.y, numbers.z};
}

std::vector<double> option_widget(const script::NamedOption& /*option*/, const char* label, bool* field) {
    ImGui::Checkbox(label, field);
    return {*field ? 1.0 : 0.0};
}

/// Buttons in rows of four. The one that was clicked, if any.
template <class Table>
const typename Table::value_type* choice_row(const Table& table) {
    const typename Table::value_type* chosen = nullptr;
    for (const auto& row : table) {
        if ((&row - &table.front()) % 4 != 0) ImGui::SameLine();
        if (ImGui::Button(std::string(row.name).c_str())) chosen = &row;
    }
    return chosen;
}

std::optional<script::BakeRequest> draw_bake_options(const Viewer& viewer, BakeOptions& shown) {
    std::optional<script::BakeRequest> asked;
    const bool is_stored_asset = is_stored(viewer.subject().name);
    if (is_stored_asset) {
        ImGui::TextWrapped("This asset is baked already.");
        return asked;
    }
    if (const script::Preset* preset = choice_row(script::presets)) {
        // A material brings its own options, but the count and the seed are the person's.
        asked = viewer.show.script.bake;
        asked->recipe.material = preset;
        asked->recipe.settings.clear();
        asked->recipe.bullet_hole.reset();
        must(asked->set_option("pieces", {static_cast<double>(shown.pieces)}));
        must(asked->set_option("seed", {static_cast<double>(shown.seed)}));
    }
    if (const script::NamedPattern* named = choice_row(script::patterns)) {
        asked = viewer.show.script.bake;
        asked->recipe.pattern = named->pattern;
    }
    if (const script::NamedBulletHole* named = choice_row(script::bullet_holes)) {
        asked = viewer.show.script.bake;
        asked->recipe.bullet_hole = named->hole;
    }
    for (const script::NamedOption& option : script::option_table()) {
        const std::string label(option.name);
        const auto widget = [&](auto* field) { return option_widget(option, label.c_str(), field); };
        std::vector<double> numbers = std::visit(widget, option.field(shown));
        if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", std::string(option.meaning).c_str());
        if (!ImGui::IsItemDeactivatedAfterEdit()) continue;

        for (double& number : numbers) {
            if (number != 0 || !option.takes_zero) number = std::clamp(number, option.least, option.most);
        }
        asked = viewer.show.script.bake;
        must(asked->set_option(option.name, std::move(numbers)));
    }
    return asked;
}

void draw_weapon_options(Knobs& knobs) {
    constexpr ImGuiSliderFlags clamped = ImGuiSliderFlags_AlwaysClamp;
    if (ImGui::BeginCombo("weapon", std::string(weapon_names.at(static_cast<std::size_t>(knobs.weapon))).c_str())) {
        for (std::size_t i = 0; i < weapon_names.size(); ++i) {
            if (ImGui::Selectable(std::string(weapon_names[i]).c_str())) knobs.weapon = static_cast<Weapon>(i);
        }
        ImGui::EndCombo();
    }
    ImGui::SliderFloat("reach", &knobs.weapon_options.reach, 0.2F, 3, "%.2f", clamped);
    ImGui::SliderFloat("calibre", &knobs.weapon_options.calibre, 0.005F, 0.2F, "%.3f", clamped);
    ImGui::SliderFloat("jaggedness", &knobs.weapon_options.jaggedness, 0, 1, "%.2f", clamped);
    ImGui::SliderFloat("flare", &knobs.weapon_options.flare, 0, 2, "%.2f", clamped);
    ImGui::SliderFloat("exploded", &knobs.explosion, 0, 1, "%.2f", clamped);
    ImGui::Checkbox("colliders", &knobs.shows_colliders);
    ImGui::SameLine();
    ImGui::Checkbox("bonds", &knobs.shows_bonds);
    for (const auto& [label, tint] : {std::pair{"audit", Tint::audit}, {"stress", Tint::use}}) {
        if (tint != Tint::audit) ImGui::SameLine();
        if (bool is_on = knobs.tint == tint; ImGui::Checkbox(label, &is_on)) knobs.toggle(tint);
    }
}

bool menu_row(std::string_view name, std::string_view summary) {
    const bool is_chosen =
        ImGui::Button(std::string(name).c_str(), {10 * ImGui::GetFontSize(), 1.7F * ImGui::GetFontSize()});
    ImGui::SameLine();
    ImGui::TextUnformatted(summary.data(), summary.data() + summary.size());
    return is_chosen;
}

}  // namespace

std::optional<std::string> draw_menu(const Hud& hud, std::string_view note) {
    const ImVec2 picture = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({picture.x / 2, picture.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::Begin("menu", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PushFont(hud.title_font());
    ImGui::TextUnformatted("Sunder");
    ImGui::PopFont();
    ImGui::TextUnformatted("Drop a model on this window, or choose a demo by a click or its key.");
    ImGui::Spacing();

    std::optional<std::string> chosen;
    std::size_t number = 0;
    for (const Demo& demo : demos()) {
        const auto key = static_cast<char>(std::toupper(menu_keys.at(number++)));
        if (menu_row(fmt::format("{}  {}", key, demo.name), demo.summary)) chosen = demo.name;
    }
    if (menu_row("V  any model", "A vase, with every weapon and every option")) chosen = "builtin:vase";
    if (!note.empty()) {
        ImGui::PushTextWrapPos(45 * ImGui::GetFontSize());
        ImGui::TextColored({1, 0.8F, 0.43F, 1}, "%s", std::string(note).c_str());
        ImGui::PopTextWrapPos();
    }
    ImGui::End();
    return chosen;
}

std::optional<script::BakeRequest> Panel::draw(Viewer& viewer) {
    const float em = ImGui::GetFontSize();
    const ImVec2 picture = ImGui::GetIO().DisplaySize;
    const float top = (viewer.knobs.tint != Tint::none ? 8 : 3) * em;
    ImGui::SetNextWindowPos({picture.x - em, top}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSizeConstraints({19 * em, 0}, {19 * em, std::max(picture.y - top - 7 * em, 5 * em)});
    ImGui::Begin("Options", nullptr, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
    ImGui::PushItemWidth(9 * em);

    if (ImGui::CollapsingHeader("Weapon and view", ImGuiTreeNodeFlags_DefaultOpen)) draw_weapon_options(viewer.knobs);
    std::optional<script::BakeRequest> asked;
    if (ImGui::CollapsingHeader("Bake", ImGuiTreeNodeFlags_DefaultOpen)) asked = draw_bake_options(viewer, shown_);
    if (!ImGui::IsAnyItemActive() && !asked) shown_ = viewer.subject().options;

    ImGui::PopItemWidth();
    ImGui::End();
    return asked;
}

}  // namespace sunder::app::view
