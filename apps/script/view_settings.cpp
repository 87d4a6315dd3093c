#include "script/view_settings.hpp"

#include <algorithm>
#include <cctype>

namespace sunder::script {
namespace {

CameraSettings read_camera(const Field& field) {
    field.allow_keys({"target", "distance", "yaw", "pitch", "field_of_view", "turn_rate"});
    CameraSettings camera;
    if (const auto target = field.find("target")) camera.target = target->point();
    if (const auto distance = field.find("distance")) camera.distance = distance->positive_number();
    if (const auto yaw = field.find("yaw")) camera.yaw = yaw->number(-360, 360);
    if (const auto pitch = field.find("pitch")) camera.pitch = pitch->number(-85, 85);
    if (const auto angle = field.find("field_of_view")) camera.field_of_view = angle->number(5, 100);
    if (const auto turn = field.find("turn_rate")) camera.turn = turn->number(-360, 360);
    return camera;
}

char read_key(const Field& field) {
    const std::string name = field.text();
    if (name == "space") return ' ';
    if (name == "click") return '\n';
    if (name.size() != 1) field.refuse_value("takes one character, or space or click");
    return static_cast<char>(std::tolower(static_cast<unsigned char>(name.front())));
}

Input read_input(const Field& field, std::uint32_t last_tick) {
    field.allow_keys({"tick", "aim", "press", "animation"});
    Input input{field.at("tick").whole_number(0, last_tick)};
    if (const auto aim = field.find("aim")) input.aim = aim->point();
    if (const auto press = field.find("press")) input.key = read_key(*press);
    if (const auto animation = field.find("animation")) input.animation = animation->text();
    return input;
}

}  // namespace

ViewSettings read_view(const Field& field, std::uint32_t last_tick) {
    field.allow_keys({"demo", "camera", "aim", "inputs"});
    ViewSettings view;
    if (const auto demo = field.find("demo")) view.demo = demo->text();
    if (const auto camera = field.find("camera")) view.camera = read_camera(*camera);
    if (const auto aim = field.find("aim")) view.aim = aim->point();
    if (const auto inputs = field.find("inputs")) {
        for (std::size_t i = 0; i < inputs->item_count(); ++i) {
            view.inputs.push_back(read_input(inputs->item(i), last_tick));
        }
    }
    std::stable_sort(view.inputs.begin(), view.inputs.end(),
                     [](const Input& a, const Input& b) { return a.tick < b.tick; });
    return view;
}

}  // namespace sunder::script
