// Tables whose rows have a `name`, and names in messages.
#pragma once

#include <sunder/result.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace sunder::script {

/// Null if no row has that name.
template <class Table>
const typename Table::value_type* find_named(const Table& table, std::string_view name) {
    for (const auto& row : table) {
        if (row.name == name) return &row;
    }
    return nullptr;
}

template <class Table>
std::vector<std::string_view> names_of(const Table& table) {
    std::vector<std::string_view> names;
    names.reserve(table.size());
    for (const auto& row : table) {
        names.push_back(row.name);
    }
    return names;
}

/// "a, b, c", and of a long list only the start.
inline std::string list_names(const std::vector<std::string_view>& names, std::size_t most = 12) {
    std::string list;
    for (std::size_t i = 0; i < names.size() && i < most; ++i) {
        if (i > 0) list += ", ";
        list += names[i];
    }
    if (names.size() > most) list += " and " + std::to_string(names.size() - most) + " more";
    return list;
}

/// The error, with the name of the file or place that it is about put first.
inline Error about(const std::string& name, const Error& error) {
    return {error.code, name + ": " + error.message};
}

}  // namespace sunder::script
