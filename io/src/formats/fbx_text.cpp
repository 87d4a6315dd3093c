#include "formats/fbx_outline.hpp"
#include "formats/lines.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace sunder::io::detail {
namespace {

/// Splits text into keys with their colons, braces, and values. Commas and comments are dropped.
class FbxTokens {
public:
    explicit FbxTokens(std::string_view text) : rest_(text) {}

    /// Empty at the end of the text.
    std::string_view next() {
        skip_gap();
        if (rest_.empty()) return {};
        std::size_t size = 1;
        if (rest_[0] == '"') {
            size = rest_.find('"', 1) + 1;
            if (size == 0) refuse("is truncated: a quote is never closed");
        } else if (!is_brace(rest_[0])) {
            while (size < rest_.size() && rest_[size - 1] != ':' && !ends_value(rest_[size])) {
                ++size;
            }
        }
        const std::string_view token = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return token;
    }

private:
    static bool is_brace(char letter) { return letter == '{' || letter == '}'; }
    static bool is_gap(char letter) { return static_cast<unsigned char>(letter) <= ' ' || letter == ','; }
    static bool ends_value(char letter) { return is_gap(letter) || is_brace(letter) || letter == ';'; }

    void skip_gap() {
        while (!rest_.empty() && (is_gap(rest_[0]) || rest_[0] == ';')) {
            rest_.remove_prefix(rest_[0] == ';' ? std::min(rest_.find_first_of("\r\n"), rest_.size()) : 1);
        }
    }

    std::string_view rest_;
};

/// Assimp reads as much of a number as it understands, and holds no list to its count. So decimal commas would give it
/// other numbers, and no error.
class TextOutliner {
public:
    TextOutliner(std::string_view text, FbxOutline& outline) : text_(text), tokens_(text), outline_(outline) {}

    void read() {
        std::uint64_t depth = 0;
        for (std::string_view token = tokens_.next(); !token.empty(); token = tokens_.next()) {
            if (token == "{" || token == "}" || token.ends_with(':')) {
                end_record();
                key_ = token;
                if (token == "{") check_nesting(++depth, "has records");
                if (token == "}" && depth > 0) --depth;
            } else if (token.starts_with('*') && values_.empty()) {
                read_array(token);
            } else if (values_.size() < most_values) {
                values_.push_back(token);
            }
        }
        if (depth > 0) refuse_open_brace();
    }

private:
    static constexpr std::size_t most_values = 16;  ///< No check looks further into a record.

    [[noreturn]] static void refuse_open_brace() { refuse("is truncated: a brace is never closed"); }

    /// Lines are counted only when there is a fault to place.
    [[noreturn]] void fail(std::string_view token, const std::string& cause) const {
        Lines lines(text_);
        while (lines.rest().data() <= token.data() && lines.next()) {
        }
        lines.fail(cause);
    }

    double number(std::string_view token) const {
        const std::optional<double> value = parse_number(token);
        if (!value) fail(token, in_quotes(token) + " is not a number");
        return *value;
    }

    std::int64_t integer(std::string_view token) const {
        const std::optional<std::int64_t> value = parse_integer(token);
        if (!value) fail(token, in_quotes(token) + " is not a whole number");
        return *value;
    }

    std::uint64_t whole_value(std::size_t index) const { return static_cast<std::uint64_t>(integer(values_[index])); }

    /// Such as `Model: 12, "Model::arm", "Mesh"` or `C: "OO",12,0`.
    void end_record() {
        const bool has_id = !values_.empty() && !values_[0].starts_with('"');
        if (key_ == "FBXVersion:" && has_id) check_fbx_version(whole_value(0));
        if (key_ == "Model:" && has_id) outline_.add_node(whole_value(0));
        if (key_ == "Geometry:" && has_id) mesh_ = whole_value(0);
        if (key_ == "C:" && values_.size() >= 3 && values_[0] == "\"OO\"") {
            outline_.add_link(whole_value(1), whole_value(2));
        }
        if (key_ == "P:" && values_.size() > 4) check_property();
        values_.clear();
    }

    /// A name, a type, a label, flags, and the numbers. Only those that can place a mesh are checked.
    void check_property() const {
        constexpr std::size_t first = 4;
        const bool is_vector = values_[1].starts_with("\"Lcl ") || values_[1] == "\"Vector3D\"";
        const bool is_users_own = values_[3].find('U') != std::string_view::npos;
        if (is_users_own || (!is_vector && values_[0] != "\"UnitScaleFactor\"")) return;
        if (values_.size() > first + (is_vector ? 3 : 1)) {
            fail(values_[0], std::string(values_[0]) + " has too many numbers; has it a decimal comma?");
        }
        for (std::size_t i = first; i < values_.size(); ++i) {
            const bool is_transform = values_[1].starts_with("\"Lcl ");
            if (!std::isfinite(number(values_[i])) && is_transform) fail(values_[i], "a transform is NaN or infinite");
        }
    }

    /// Such as `Vertices: *3 { a: 0,0.5,1 }`, from its count on.
    void read_array(std::string_view count_token) {
        const std::int64_t said = integer(count_token.substr(1));
        const bool is_positions = key_ == "Vertices:";
        const bool is_polygons = key_ == "PolygonVertexIndex:";
        if (is_polygons && said > 0 && said < std::ssize(text_)) {
            check_triangle_count(static_cast<std::uint64_t>(said) / 3);
        }

        PolygonCounter polygons;
        std::int64_t held = 0;
        for (std::string_view token = tokens_.next(); token != "}"; token = tokens_.next()) {
            if (token.empty()) refuse_open_brace();
            if (held == 0 && (token == "{" || token == "a:")) continue;
            ++held;
            if (is_polygons) {
                polygons.add_corner(integer(token) < 0);
            } else if (!std::isfinite(number(token)) && is_positions) {
                fail(token, "the position " + in_quotes(token) + " is NaN or infinite");
            }
        }
        if (held != said) {
            fail(count_token, "a list says " + std::to_string(said) + " numbers and holds " + std::to_string(held) +
                                  (held > said ? "; has it a decimal comma?" : ""));
        }
        if (is_polygons) outline_.add_mesh(mesh_, polygons.triangles());
    }

    std::string_view text_;
    FbxTokens tokens_;
    FbxOutline& outline_;
    std::string_view key_;
    std::vector<std::string_view> values_;
    std::uint64_t mesh_ = 0;  ///< The id of the last one met.
};

}  // namespace

void outline_text_fbx(std::string_view text, FbxOutline& outline) {
    require_text(text, "FBX");
    TextOutliner(text, outline).read();
}

}  // namespace sunder::io::detail
