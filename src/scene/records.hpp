// What a scene's messages are made of. A record is one byte for its kind, and then its fields.
#pragma once

#include <sunder/scene_changes.hpp>

#include "scene/reckoning.hpp"

#include <optional>
#include <variant>

namespace sunder::detail {

// A span in a record points into the message, or into what the record was made from.

struct AssetRecord {
    Index asset = 0;  ///< The next number.
    std::span<const std::byte> bytes{};
};

struct ForgetRecord {
    Index asset = 0;  ///< No body uses it.
};

struct AddRecord {
    BodyId body = BodyId::none;  ///< The next id.
    Index asset = 0;
    Index frontier = 0;
    Index budget = 0;
    bool is_held = false;
    std::uint64_t tag = 0;
    Matrix rest_to_world = identity_matrix;
};

struct RemoveRecord {
    BodyId body = BodyId::none;
};

struct EditBytesRecord {
    BodyId body = BodyId::none;
    std::span<const std::byte> edit{};
};

/// For the standing island.
struct PoseRecord {
    BodyId body = BodyId::none;
    std::vector<Matrix> joints{};
};

struct HoldRecord {
    BodyId body = BodyId::none;
    bool is_held = false;
};

struct MotionRecord {
    SceneIsland island{};
    PackedMotion motion{};
};

struct RestRecord {
    SceneIsland island{};
    Matrix rest_to_world = identity_matrix;
};

struct EventRecord {
    SceneEvent event{};  ///< Its material and part are not sent, but are those of this fragment of this asset.
    Index asset = 0;
    Index fragment = 0;
};

/// Of each hit, only what a mark needs is sent.
struct MarkRecord {
    BodyId body = BodyId::none;
    Hit entry{};
    std::optional<Hit> exit{};
    float radius = 0;
};

/// The order is stored, so new kinds go last.
using Record = std::variant<AssetRecord, ForgetRecord, AddRecord, RemoveRecord, EditBytesRecord, PoseRecord, HoldRecord,
                            MotionRecord, RestRecord, EventRecord, MarkRecord>;

void write_record(ByteWriter& bytes, Record record);
/// It checks all that can be checked without a scene.
Record read_record(ByteReader& bytes);

}  // namespace sunder::detail
