// The `bake` of a script, from JSON.
#pragma once

#include "script/field.hpp"
#include "script/names.hpp"
#include "script/recipe.hpp"

#include <filesystem>

namespace sunder::script {

BakeRequest read_bake(const Field& field, const std::filesystem::path& folder);

/// A relative path is taken from `folder`.
std::filesystem::path read_path(const Field& field, const std::filesystem::path& folder);

/// The row of `table` that the field names.
template <class Table>
const typename Table::value_type& read_choice(const Field& field, const Table& table) {
    const auto* row = field.is_text() ? find_named(table, field.text()) : nullptr;
    if (row == nullptr) field.refuse_value("takes one of " + list_names(names_of(table)));
    return *row;
}

}  // namespace sunder::script
