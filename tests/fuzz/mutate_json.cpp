#include "fuzz/mutate_json.hpp"

#include "checks/dice.hpp"

#include <nlohmann/json.hpp>

#include <vector>

namespace sunder::test {
namespace {

using Json = nlohmann::json;

/// A value, with the list or object that holds it.
struct Place {
    Json* parent = nullptr;
    Json::iterator item;
};

void gather(Json& parent, std::vector<Place>& places) {
    if (!parent.is_structured()) return;
    for (auto item = parent.begin(); item != parent.end(); ++item) {
        places.push_back({&parent, item});
        gather(*item, places);
    }
}

Json odd_value(Dice& dice) {
    static const Json values = Json::parse(R"([0, 1, -1, 0.5, 255, 65535, 65536, 2147483647, 2147483648, 4294967295,
        4294967296, 18446744073709551615, -2147483649, 1e-30, 1e-7, 1e7, 1e19, 3e38, -3e38, 1e300,
        null, true, false, "", "a\nb\u001b[0m\"{}", [], {}, [0, 0, 0], [[]]])");
    return values[dice.below(values.size())];
}

void change(const Place& place, const Place& other, Dice& dice) {
    Json& value = *place.item;
    const std::uint32_t choice = dice.below(10);
    if (choice < 3 && value.is_number_integer()) {
        value = value.get<std::int32_t>() + static_cast<std::int64_t>(dice.below(7)) - 3;
    } else if (choice < 3 && value.is_number()) {
        value = value.get<double>() * (4 * dice.share() - 2);
    } else if (choice < 6) {
        value = odd_value(dice);
    } else if (choice == 6) {
        value = Json(*other.item);
    } else if (choice == 7) {
        place.parent->erase(place.item);
    } else if (place.parent->is_array()) {
        place.parent->push_back(Json(value));
    } else if (other.parent->is_object()) {
        const Json copy = *other.item;
        (*place.parent)[other.item.key()] = copy;
    }
}

}  // namespace

std::string mutate_json(std::string_view text, std::uint32_t seed) {
    Json root = Json::parse(text, nullptr, false);
    std::vector<Place> places;
    gather(root, places);
    if (places.empty()) return std::string(text);

    Dice dice(seed);
    const Place& place = places[dice.below(places.size())];
    const Place& other = places[dice.below(places.size())];
    change(place, other, dice);
    return root.dump();
}

}  // namespace sunder::test
