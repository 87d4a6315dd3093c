// The table behind the handles. It takes no lock, and looking a handle up writes nothing.
//
// The table is a few blocks of slots, each twice the size of the one before. A block is allocated when it is first
// needed, and is never moved or freed, so a game may destroy handles while it exits. From its lowest bit, a token is:
//
//     1 | block | index of the slot | generation
//
// The index and the generation together are a serial number that the block counts up, so a token comes round again
// only when that wraps: after 2^27 numbers with 32-bit pointers, and 2^59 with 64. The 1 keeps any aligned address of
// the caller's from being taken for a token.
#include "handles.hpp"

#include <array>
#include <atomic>

namespace sunder::c {
namespace {

using Token = std::uintptr_t;

constexpr unsigned block_bits = 4;
constexpr std::size_t block_count = std::size_t{1} << block_bits;
constexpr std::size_t first_block_size = 1024;

// What a slot has in place of a token. Both are even, so neither is one.
constexpr Token free_slot = 0;
constexpr Token claimed_slot = 2;

struct Slot {
    std::atomic<Token> token{free_slot};
    std::atomic<const std::string_view*> noun{nullptr};
    std::atomic<void*> object{nullptr};
};

struct Block {
    std::atomic<Slot*> slots{nullptr};
    std::atomic<std::size_t> used{0};
    std::atomic<Token> next_serial{0};
};

constinit std::array<Block, block_count> blocks{};

std::size_t block_of(Token token) {
    return (token >> 1U) % block_count;
}

std::size_t slot_count(std::size_t block) {
    return first_block_size << block;
}

/// Null if no such token can have been given out.
Slot* slot_of(Token token) {
    Slot* const slots = blocks[block_of(token)].slots;
    if (token % 2 == 0 || slots == nullptr) return nullptr;
    return &slots[(token >> (1 + block_bits)) & (slot_count(block_of(token)) - 1)];
}

void allocate_slots(std::size_t block) {
    if (blocks[block].slots != nullptr) return;
    auto* const fresh = new Slot[slot_count(block)];
    Slot* none = nullptr;
    if (!blocks[block].slots.compare_exchange_strong(none, fresh)) delete[] fresh;  // Another thread was first.
}

/// Counts one more handle in the first block that is under half full, where a free slot is soon found.
std::size_t reserve_block() {
    for (std::size_t block = 0; block < block_count; ++block) {
        allocate_slots(block);
        std::size_t used = blocks[block].used;
        while (used < slot_count(block) / 2) {
            if (blocks[block].used.compare_exchange_weak(used, used + 1)) return block;
        }
    }
    fail(SUNDER_LIMIT_EXCEEDED, "there are over 33 million handles");
}

[[noreturn]] void fail_as_invalid(std::string_view noun, std::string_view problem) {
    fail(SUNDER_INVALID_HANDLE, "the " + std::string(noun) + " handle " + std::string(problem));
}

constexpr std::string_view destroyed = "has been destroyed, or was never made";

}  // namespace

void* add_to_table(const std::string_view* noun, void* object) {
    const std::size_t block = reserve_block();
    while (true) {
        const Token token = (blocks[block].next_serial++ << (1 + block_bits)) | (block << 1U) | 1U;
        Slot& slot = *slot_of(token);
        Token expected = free_slot;
        if (!slot.token.compare_exchange_strong(expected, claimed_slot)) continue;

        slot.noun = noun;
        slot.object = object;
        slot.token = token;
        return reinterpret_cast<void*>(token);  // NOLINT(performance-no-int-to-ptr): nothing reads through it.
    }
}

void* find_in_table(const std::string_view* noun, const void* handle) {
    if (handle == nullptr) fail_as_invalid(*noun, "is null");
    const auto token = reinterpret_cast<Token>(handle);
    const Slot* const slot = slot_of(token);
    if (slot == nullptr || slot->token != token) fail_as_invalid(*noun, destroyed);

    const std::string_view* const found = slot->noun;
    void* const object = slot->object;
    // If the token is still there, those two are its own, and not those of a later handle in the same slot.
    if (slot->token != token) fail_as_invalid(*noun, destroyed);
    if (found != noun) fail_as_invalid(*noun, "is of another type: " + std::string(*found));
    return object;
}

void* remove_from_table(const std::string_view* noun, const void* handle) {
    void* const object = find_in_table(noun, handle);
    const auto token = reinterpret_cast<Token>(handle);
    Token expected = token;
    // Of several threads that destroy one handle, one gets the object.
    if (!slot_of(token)->token.compare_exchange_strong(expected, free_slot)) fail_as_invalid(*noun, destroyed);
    --blocks[block_of(token)].used;
    return object;
}

}  // namespace sunder::c

uint32_t sunder_handle_count(void) {
    std::size_t count = 0;
    for (const sunder::c::Block& block : sunder::c::blocks) {
        count += block.used;
    }
    return static_cast<uint32_t>(count);
}
