// JSON that a person wrote. Each value knows its place, so that a complaint can point at it.
#pragma once

#include <sunder/result.hpp>
#include <sunder/vector.hpp>

#include <nlohmann/json_fwd.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sunder::script {

/// A view of one value. A call that finds something other than it asks for ends the `read_json` that it is within.
class Field {
public:
    static constexpr float unbounded = std::numeric_limits<float>::max();

    Field(const nlohmann::json& value, std::string place);

    bool is_number() const;
    bool is_text() const;
    bool is_list() const;
    bool is_object() const;
    /// Nothing unless it is true or false.
    std::optional<bool> truth() const;

    /// NaN if it is no number.
    double any_number() const;
    float number(float least, float most = unbounded) const;
    float positive_number() const;
    std::uint32_t whole_number(std::uint32_t least, std::uint32_t most) const;
    bool flag() const;
    Vec3 point() const;
    std::string text() const;

    /// It must be a list.
    std::size_t item_count() const;
    Field item(std::size_t index) const;

    /// It must be an object, with no key but these.
    void allow_keys(const std::vector<std::string_view>& allowed) const;
    std::vector<std::string> keys() const;
    std::optional<Field> find(std::string_view key) const;
    Field at(std::string_view key) const;

    /// "PLACE: CAUSE".
    [[noreturn]] void refuse(const std::string& cause, ErrorCode code = ErrorCode::invalid_input) const;
    /// "PLACE: RULE, not VALUE", for a rule such as "takes a list".
    [[noreturn]] void refuse_value(const std::string& rule) const;

private:
    const nlohmann::json* value_;
    std::string place_;  ///< Such as events[3].bore.radius. Empty for the root.
};

/// Parses UTF-8 text and hands its root to `read`. Fails on bad syntax, a key given twice, nesting past 1,024, and
/// whatever a `Field` refuses.
Status read_json(std::string_view text, const std::function<void(const Field&)>& read);

}  // namespace sunder::script
