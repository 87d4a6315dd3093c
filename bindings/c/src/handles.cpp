#include "handles.hpp"

#include <array>
#include <mutex>
#include <unordered_map>

namespace sunder::c {
namespace {

struct Entry {
    std::string_view noun;
    std::shared_ptr<void> object;
};

struct Table {
    std::mutex mutex;
    std::unordered_map<std::uintptr_t, Entry> entries;
    std::uintptr_t last_token = 1;  ///< Tokens are odd, so no address of the caller's is taken for one.
};

/// It is never destroyed, as a game may destroy handles while it exits.
Table& table() {
    alignas(Table) static std::array<std::byte, sizeof(Table)> room;
    static Table& the_table = *new (room.data()) Table;
    return the_table;
}

/// Call it with the lock held.
auto find_entry(std::string_view noun, const void* token) {
    const auto found = table().entries.find(reinterpret_cast<std::uintptr_t>(token));
    if (found != table().entries.end() && found->second.noun == noun) return found;

    const std::string handle = "the " + std::string(noun) + " handle";
    if (token == nullptr) fail(SUNDER_INVALID_HANDLE, handle + " is null");
    if (found == table().entries.end()) fail(SUNDER_INVALID_HANDLE, handle + " has been destroyed, or was never made");
    fail(SUNDER_INVALID_HANDLE, handle + " is of another type: " + std::string(found->second.noun));
}

}  // namespace

void* add_to_table(std::string_view noun, std::shared_ptr<void> object) {
    const std::scoped_lock lock(table().mutex);
    std::uintptr_t& token = table().last_token;
    // With 32 bits, tokens come round again after two billion handles.
    do {
        token += 2;
    } while (table().entries.contains(token));
    table().entries.emplace(token, Entry{noun, std::move(object)});
    return reinterpret_cast<void*>(token);  // NOLINT(performance-no-int-to-ptr): nothing reads through it.
}

void* find_in_table(std::string_view noun, const void* token) {
    const std::scoped_lock lock(table().mutex);
    return find_entry(noun, token)->second.object.get();
}

void remove_from_table(std::string_view noun, const void* token) {
    std::shared_ptr<void> object;  // It outlives the lock, as destroying it takes time and may call the game.
    const std::scoped_lock lock(table().mutex);
    const auto entry = find_entry(noun, token);
    object = std::move(entry->second.object);
    table().entries.erase(entry);
}

}  // namespace sunder::c

uint32_t sunder_handle_count(void) {
    const std::scoped_lock lock(sunder::c::table().mutex);
    return static_cast<uint32_t>(sunder::c::table().entries.size());
}
