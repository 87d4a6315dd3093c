#include "script/field.hpp"

#include "script/names.hpp"
#include "script/numbers.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>
#include <utility>

namespace sunder::script {
namespace {

using Json = nlohmann::json;

constexpr std::size_t max_nesting = 1024;
constexpr std::size_t max_text_bytes = 4096;  ///< Texts are paths and names, which messages repeat.
constexpr const char* too_long = "is longer than the limit of 4,096 bytes";

struct Refusal : std::runtime_error {
    Refusal(ErrorCode why, const std::string& message) : std::runtime_error(message), code(why) {}

    ErrorCode code;
};

[[noreturn]] void refuse_at(const std::string& place, const std::string& cause,
                            ErrorCode code = ErrorCode::invalid_input) {
    throw Refusal(code, place.empty() ? cause : place + ": " + cause);
}

/// Cut to a length that suits a message.
std::string shortened(std::string_view text, std::size_t longest = 60) {
    std::string start(text.substr(0, longest));
    std::replace(start.begin(), start.end(), '\0', '?');  // It would end the message.
    return start + (text.size() > longest ? "..." : "");
}

std::string place_of_key(const std::string& parent, std::string_view key) {
    return parent.empty() ? shortened(key) : parent + '.' + shortened(key);
}

std::string place_of_item(const std::string& parent, std::size_t index) {
    return parent + '[' + std::to_string(index) + ']';
}

std::string describe(const Json& value) {
    if (value.is_object()) return "an object";
    const auto is_plain = [](const Json& item) { return item.is_primitive(); };
    if (value.is_array() && (value.size() > 4 || !std::all_of(value.begin(), value.end(), is_plain))) {
        return "a list of " + std::to_string(value.size());
    }
    return shortened(value.dump());
}

/// For the usual slips in JSON that a person wrote, from the parser's text and the last token that it read.
const char* remedy_for(std::string_view cause, std::string_view token) {
    const auto mentions = [&](std::string_view text) { return cause.find(text) != std::string_view::npos; };
    if (token.ends_with('/')) return "; JSON has no comments";
    if (token.ends_with('\xE2') || token.ends_with('\'')) return "; JSON takes straight double quotes";
    if (mentions("ill-formed UTF-8")) return "; save it as UTF-8";
    if (mentions("after backslash")) return "; write / in a path";
    if (mentions("unexpected number literal")) return "; has it a decimal comma?";
    if (mentions("unexpected ']'") || mentions("unexpected '}'")) return "; has it a comma too many?";
    return "";
}

/// A first pass that keeps no values. It finds what the parser lets by, and stops deep nesting before it takes memory.
class Screen : public nlohmann::json_sax<Json> {
public:
    bool null() override { return end_value(); }
    bool boolean(bool /*value*/) override { return end_value(); }
    bool number_integer(number_integer_t /*value*/) override { return end_value(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return end_value(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return end_value(); }
    bool string(string_t& /*value*/) override { return end_value(); }
    bool binary(binary_t& /*value*/) override { return end_value(); }

    bool start_object(std::size_t /*size*/) override { return open({.is_list = false}); }
    bool start_array(std::size_t /*size*/) override { return open({.is_list = true}); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& key) override {
        levels_.back().key = key;
        if (!levels_.back().keys.insert(key).second) refuse_at(place(), "this key is given twice");
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& token, const Json::exception& error) override {
        // The parser's text starts with its own name for the error, in brackets.
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find(' ') + 1);
        refuse_at(place(), "is not valid JSON: " + shortened(cause, 240) + remedy_for(cause, token));
    }

private:
    struct Level {
        bool is_list = false;
        std::size_t finished = 0;  ///< Values in it.
        std::string key{};         ///< Of the value being read, if there is one.
        std::set<std::string> keys{};
    };

    bool open(Level level) {
        if (levels_.size() == max_nesting) {
            refuse_at(place(), "is nested deeper than the limit of 1,024", ErrorCode::limit_exceeded);
        }
        levels_.push_back(std::move(level));
        return true;
    }

    bool close() {
        levels_.pop_back();
        return end_value();
    }

    bool end_value() {
        if (levels_.empty()) return true;
        ++levels_.back().finished;
        levels_.back().key.clear();
        return true;
    }

    std::string place() const {
        std::string path;
        for (const Level& level : levels_) {
            if (level.is_list) path = place_of_item(path, level.finished);
            if (!level.key.empty()) path = place_of_key(path, level.key);
        }
        return shortened(path);
    }

    std::vector<Level> levels_;
};

}  // namespace

Field::Field(const Json& value, std::string place) : value_(&value), place_(std::move(place)) {}

bool Field::is_number() const {
    return value_->is_number();
}

bool Field::is_text() const {
    return value_->is_string();
}

bool Field::is_list() const {
    return value_->is_array();
}

bool Field::is_object() const {
    return value_->is_object();
}

bool Field::flag() const {
    if (!truth()) refuse_value("takes true or false");
    return *truth();
}

std::optional<bool> Field::truth() const {
    if (!value_->is_boolean()) return std::nullopt;
    return value_->get<bool>();
}

double Field::any_number() const {
    return is_number() ? value_->get<double>() : std::numeric_limits<double>::quiet_NaN();
}

float Field::number(float least, float most) const {
    const double found = any_number();
    if (std::abs(found) <= unbounded) {
        const auto rounded = static_cast<float>(found);
        if (rounded >= least && rounded <= most) return rounded;
    }
    refuse_value("takes a number from " + number_text(least) + (most < unbounded ? " to " + number_text(most) : " up"));
}

float Field::positive_number() const {
    const double found = any_number();
    if (found >= std::numeric_limits<float>::min() && found <= unbounded) return static_cast<float>(found);
    refuse_value("takes a number above 0");
}

std::uint32_t Field::whole_number(std::uint32_t least, std::uint32_t most) const {
    const double found = any_number();
    if (found >= least && found <= most && found == std::floor(found)) return static_cast<std::uint32_t>(found);
    refuse_value("takes a whole number from " + std::to_string(least) + " to " + std::to_string(most));
}

Vec3 Field::point() const {
    const auto fits = [](const Json& item) { return item.is_number() && std::abs(item.get<double>()) <= unbounded; };
    const Json& list = *value_;
    if (is_list() && list.size() > 3) {
        refuse("takes three numbers, as [x, y, z], not " + describe(list) + "; has it a decimal comma?");
    }
    if (!is_list() || list.size() != 3 || !std::all_of(list.begin(), list.end(), fits)) {
        refuse_value("takes three numbers, as [x, y, z]");
    }
    return {list[0].get<float>(), list[1].get<float>(), list[2].get<float>()};
}

std::string Field::text() const {
    if (!is_text()) refuse_value("takes text in quotes");
    const auto& found = value_->get_ref<const std::string&>();
    if (found.size() > max_text_bytes) refuse(too_long, ErrorCode::limit_exceeded);
    return found;
}

std::size_t Field::item_count() const {
    if (!is_list()) refuse_value("takes a list");
    return value_->size();
}

Field Field::item(std::size_t index) const {
    return {value_->at(index), place_of_item(place_, index)};
}

void Field::allow_keys(const std::vector<std::string_view>& allowed) const {
    for (const std::string& key : keys()) {
        if (std::find(allowed.begin(), allowed.end(), key) != allowed.end()) continue;
        const std::string known = allowed.empty() ? "none" : list_names(allowed, allowed.size());
        refuse_at(place_of_key(place_, key), "unknown key; here there are " + known);
    }
}

std::vector<std::string> Field::keys() const {
    if (!is_object()) refuse_value("takes an object in { }");
    std::vector<std::string> names;
    for (const auto& member : value_->items()) {
        if (member.key().size() > max_text_bytes) {
            refuse_at(place_of_key(place_, member.key()), too_long, ErrorCode::limit_exceeded);
        }
        names.push_back(member.key());
    }
    return names;
}

std::optional<Field> Field::find(std::string_view key) const {
    const auto found = value_->find(key);
    if (found == value_->end()) return std::nullopt;
    return Field(*found, place_of_key(place_, key));
}

Field Field::at(std::string_view key) const {
    std::optional<Field> found = find(key);
    if (!found) refuse_at(place_of_key(place_, key), "is missing");
    return *std::move(found);
}

void Field::refuse(const std::string& cause, ErrorCode code) const {
    refuse_at(place_, cause, code);
}

void Field::refuse_value(const std::string& rule) const {
    refuse(rule + ", not " + describe(*value_));
}

Status read_json(std::string_view text, const std::function<void(const Field&)>& read) try {
    if (text.empty()) refuse_at("", "is empty");
    // The parser would take a zero byte for the end of the text.
    if (text.find('\0') != std::string_view::npos) refuse_at("", "is UTF-16, or is not text; save it as UTF-8 JSON");
    Screen screen;
    Json::sax_parse(text, &screen);
    const Json root = Json::parse(text);
    read(Field(root, ""));
    return {};
} catch (const Refusal& refusal) {
    return Error{refusal.code, refusal.what()};
}

}  // namespace sunder::script
