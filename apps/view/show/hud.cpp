#include "view/show/hud.hpp"

#include "common/terminal.hpp"
#include "script/stress_colors.hpp"
#include "view/demos/picture.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <fmt/format.h>
#include <imgui.h>

#include <filesystem>

namespace sunder::app::view {
namespace {

constexpr ImU32 bright_ink = IM_COL32(245, 246, 248, 255);
constexpr ImU32 dim_ink = IM_COL32(196, 203, 214, 255);
constexpr ImU32 warm_ink = IM_COL32(255, 206, 110, 255);
constexpr ImU32 dark_ink = IM_COL32(20, 23, 30, 255);
constexpr ImU32 plate_color = IM_COL32(16, 19, 26, 205);

/// DejaVu where a system keeps it, and otherwise Dear ImGui's own.
ImFont* load_font(const char* name, float pixels) {
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = std::round(pixels);
    for (const char* folder : {"truetype/dejavu", "dejavu-sans-fonts", "dejavu", "TTF"}) {
        const std::filesystem::path path = std::filesystem::path("/usr/share/fonts") / folder / name;
        if (std::filesystem::exists(path)) return fonts.AddFontFromFileTTF(path.string().c_str(), config.SizePixels);
    }
    return fonts.AddFontDefault(&config);
}

/// Writes from left to right, on the list that lies under all windows.
class Pen {
public:
    explicit Pen(vec2 start) : at(start) {}

    static vec2 size_of(std::string_view text, ImFont* font = ImGui::GetFont(), float wrap = 0) {
        const ImVec2 size = font->CalcTextSizeA(font->FontSize, FLT_MAX, wrap, text.data(), text.data() + text.size());
        return {size.x, size.y};
    }

    void write(std::string_view text, ImU32 ink, ImFont* font = ImGui::GetFont(), float wrap = 0) {
        list().AddText(font, font->FontSize, {at.x, at.y}, ink, text.data(), text.data() + text.size(), wrap);
        at.x += size_of(text, font, wrap).x;
    }

    /// Behind something of that size which is written next.
    void plate(vec2 size, vec2 padding, ImU32 color) const {
        const vec2 low = glm::round(at - padding);
        const vec2 high = glm::round(at + size + padding);
        list().AddRectFilled({low.x, low.y}, {high.x, high.y}, color, 0.25F * ImGui::GetFontSize());
    }

    static ImDrawList& list() { return *ImGui::GetBackgroundDrawList(); }

    vec2 at;
};

using KeyHelp = std::pair<std::string_view, std::string_view>;

std::vector<KeyHelp> keys_of(const Demo& demo, bool is_in_window) {
    std::vector<KeyHelp> keys;
    keys.reserve(demo.bindings.size());
    for (const Binding& binding : demo.bindings) {
        keys.emplace_back(binding.label, binding.meaning);
    }
    if (!is_in_window) return keys;
    keys.insert(keys.end(), {{"Mouse, WASD, arrows", "aim"},
                             {demo.fires_while_held ? "Right drag" : "Drag", "orbit"},
                             {"Wheel", "zoom"},
                             {"R", "reset"},
                             {"P", "play"},
                             {"M", "menu"}});
    return keys;
}

/// Along the bottom, in as many rows as it takes. Returns the bar's top.
float draw_keys(const std::vector<KeyHelp>& keys, vec2 picture) {
    const float em = ImGui::GetFontSize();
    std::vector<vec2> places;
    vec2 next(em, 0);
    for (const auto& [label, meaning] : keys) {
        const float width = Pen::size_of(label).x + Pen::size_of(meaning).x + 2.1F * em;
        if (next.x + width > picture.x && next.x > em) next = {em, next.y + 1.6F * em};
        places.push_back(next);
        next.x += width;
    }

    const float top = picture.y - next.y - 2 * em;
    Pen::list().AddRectFilled({0, top}, {picture.x, picture.y}, plate_color);
    for (std::size_t i = 0; i < keys.size(); ++i) {
        Pen pen(places[i] + vec2(0, top + 0.5F * em));
        pen.plate(Pen::size_of(keys[i].first), {0.3F * em, 0.12F * em}, dim_ink);
        pen.write(keys[i].first, dark_ink);
        pen.at.x += 0.7F * em;
        pen.write(keys[i].second, bright_ink);
    }
    return top;
}

/// Upward from `bottom`, each on its own plate. Returns the top of the last.
float draw_note(std::string_view text, ImU32 ink, float bottom, float width) {
    const float em = ImGui::GetFontSize();
    const float wrap = width - 2.4F * em;
    const vec2 size = Pen::size_of(text, ImGui::GetFont(), wrap);
    Pen pen({1.2F * em, bottom - size.y - 0.65F * em});
    pen.plate(size, {0.5F * em, 0.25F * em}, plate_color);
    pen.write(text, ink, ImGui::GetFont(), wrap);
    return pen.at.y - 0.1F * em;
}

ImU32 ink_of(vec3 linear) {
    const vec3 color = glm::pow(linear, vec3(1 / 2.2F));
    return ImColor(color.r, color.g, color.b);
}

void draw_audit_key(vec2 picture, float top) {
    const float em = ImGui::GetFontSize();
    const vec2 size(Pen::size_of(verdicts[0].meaning).x + 1.5F * em, 3.8F * em);
    const vec2 corner(picture.x - size.x - 1.2F * em, top);
    Pen(corner).plate(size, vec2(0.5F * em), plate_color);
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
        Pen pen(corner + vec2(0, 1.4F * em * static_cast<float>(i)));
        pen.plate(vec2(em), {}, ink_of(verdicts[i].color));
        pen.at.x += 1.5F * em;
        pen.write(verdicts[i].meaning, bright_ink);
    }
}

/// Each mark is ten times the one before.
void draw_use_key(vec2 picture, float top) {
    constexpr std::array<std::string_view, 4> marks{"0.1%", "1%", "10%", "100%"};
    constexpr int bands = 30;
    const float em = ImGui::GetFontSize();
    const vec2 size(11 * em, 3.4F * em);
    const vec2 corner(picture.x - size.x - 1.2F * em, top);
    Pen(corner).plate(size, vec2(0.5F * em), plate_color);
    Pen(corner).write("strength in use", bright_ink);
    for (int band = 0; band < bands; ++band) {
        const float place = static_cast<float>(band) / bands;
        const vec2 low = glm::round(corner + vec2(size.x * place, 1.3F * em));
        const vec2 high = glm::round(corner + vec2(size.x * (place + 1.0F / bands), 2.1F * em));
        const float use = std::pow(1000.0F, static_cast<float>(band) / (bands - 1) - 1);
        Pen::list().AddRectFilled({low.x, low.y}, {high.x, high.y}, ink_of(to_glm(script::use_color(use))));
    }
    for (std::size_t i = 0; i < marks.size(); ++i) {
        const float place = static_cast<float>(i) / (marks.size() - 1);
        const vec2 offset((size.x - Pen::size_of(marks[i]).x) * place, 2.4F * em);
        Pen(glm::round(corner + offset)).write(marks[i], dim_ink);
    }
}

/// Empty if the point is behind the eye.
std::optional<vec2> pixel_of(vec3 point, const Camera& camera, vec2 picture) {
    const vec4 clip = camera.projection(picture.x / picture.y) * vec4(point, 1);
    if (clip.w <= 0) return std::nullopt;
    return (vec2(clip.x, -clip.y) / clip.w + 1.0F) / 2.0F * picture;
}

void draw_label(const Label& label, const Camera& camera, vec2 picture) {
    const std::optional<vec2> at = pixel_of(label.at, camera, picture);
    if (!at) return;
    const vec2 size = Pen::size_of(label.text);
    Pen pen(glm::round(*at - size * vec2(0.5F, 1.4F)));
    pen.plate(size, vec2(0.3F, 0.12F) * ImGui::GetFontSize(), plate_color);
    pen.write(label.text, bright_ink);
}

void draw_aim(const Viewer& viewer, vec2 picture) {
    const std::optional<vec2> at = pixel_of(viewer.aim, viewer.camera, picture);
    if (!at) return;
    const float em = ImGui::GetFontSize();
    for (const auto& [ink, thickness] : {std::pair{IM_COL32(0, 0, 0, 130), 0.22F}, {bright_ink, 0.1F}}) {
        for (const vec2 way : {vec2(1, 0), vec2(0, 1), vec2(-1, 0), vec2(0, -1)}) {
            const vec2 from = *at + way * (0.5F * em);
            const vec2 to = *at + way * em;
            Pen::list().AddLine({from.x, from.y}, {to.x, to.y}, ink, thickness * em);
        }
    }
}

}  // namespace

Hud::Hud(float scale) : scale_(scale) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    load_font("DejaVuSans.ttf", 15 * scale);
    title_font_ = load_font("DejaVuSans-Bold.ttf", 23 * scale);

    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 6;
    style.FrameRounding = 4;
    style.GrabRounding = 4;
    style.WindowBorderSize = 0;
    style.WindowPadding = {12, 12};
    style.Colors[ImGuiCol_WindowBg] = ImColor(16, 19, 26, 232);
    style.ScaleAllSizes(scale);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Hud::~Hud() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void Hud::set_size(const Target& target) {
    ImGui::GetIO().DisplaySize = {static_cast<float>(target.width()), static_cast<float>(target.height())};
}

void Hud::begin() {
    // Its font must not take the place of a texture of ours.
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(TextureUnit::spare));
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

std::uint32_t Hud::end() {
    ImGui::Render();
    ImDrawData* data = ImGui::GetDrawData();
    ImGui_ImplOpenGL3_RenderDrawData(data);
    std::uint32_t draws = 0;
    for (int list = 0; list < data->CmdListsCount; ++list) {
        draws += static_cast<std::uint32_t>(data->CmdLists[list]->CmdBuffer.size());
    }
    return draws;
}

void Hud::draw_legend(Tint tint, float lines_down) {
    const vec2 picture(ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y);
    const float top = lines_down * ImGui::GetFontSize();
    if (tint == Tint::audit) draw_audit_key(picture, top);
    if (tint == Tint::use) draw_use_key(picture, top);
}

void Hud::describe(const Viewer& viewer, std::uint32_t draws, bool is_in_window) const {
    const vec2 picture(ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y);
    const float em = ImGui::GetFontSize();
    const Demo& demo = *viewer.show.demo;
    if (is_in_window || demo.fires_while_held) draw_aim(viewer, picture);

    const ImU32 shade = IM_COL32(16, 19, 26, 190);
    Pen::list().AddRectFilledMultiColor({0, 0}, {picture.x, 5.5F * em}, shade, shade, IM_COL32(16, 19, 26, 0),
                                        IM_COL32(16, 19, 26, 0));
    if (demo.labels != nullptr) {
        for (const Label& label : demo.labels(viewer)) {
            draw_label(label, viewer.camera, picture);
        }
    }
    const std::string file = std::filesystem::path(viewer.show.name).filename().string();
    Pen({em, 0.6F * em}).write(plain_text(file), bright_ink, title_font_);
    Pen({em, 2.3F * em}).write(demo.summary, dim_ink);
    const std::string count = counted(draws, "draw");
    Pen({picture.x - Pen::size_of(count).x - em, em}).write(count, dim_ink);
    draw_legend(viewer.knobs.tint, 3);

    float bottom = draw_keys(keys_of(demo, is_in_window), picture);
    bottom = draw_note(demo.describe(viewer), bright_ink, bottom, picture.x);
    if (!viewer.log().empty()) draw_note(viewer.log().back(), warm_ink, bottom, picture.x);
}

}  // namespace sunder::app::view
