#include "scene/records.hpp"

#include "scene/scene_bytes.hpp"

namespace sunder::detail {
namespace {

/// A visitor of `Record`.
template <class Bytes>
struct RecordBytes {
    void operator()(AssetRecord& record) const {
        bytes.varint(record.asset);
        transfer_blob(bytes, record.bytes);
    }

    void operator()(ForgetRecord& record) const { bytes.varint(record.asset); }

    void operator()(AddRecord& record) const {
        transfer_id(bytes, record.body);
        bytes.varint(record.asset);
        bytes.varint(record.frontier);
        bytes.varint(record.budget, max_fragments);
        bytes.flag(record.is_held);
        transfer_wide(bytes, record.tag);
        transfer_rigid(bytes, record.rest_to_world);
    }

    void operator()(RemoveRecord& record) const { transfer_id(bytes, record.body); }

    void operator()(EditBytesRecord& record) const {
        transfer_id(bytes, record.body);
        transfer_blob(bytes, record.edit);
    }

    void operator()(PoseRecord& record) const {
        transfer_id(bytes, record.body);
        bytes.length(record.joints, 12 * sizeof(float));
        for (Matrix& joint : record.joints) {
            transfer_affine(bytes, joint);
            joint[15] = 1;
        }
    }

    void operator()(HoldRecord& record) const {
        transfer_id(bytes, record.body);
        bytes.flag(record.is_held);
    }

    void operator()(MotionRecord& record) const {
        transfer_island(bytes, record.island);
        transfer_packed_motion(bytes, record.motion, any_finite);
    }

    void operator()(RestRecord& record) const {
        transfer_island(bytes, record.island);
        transfer_rigid(bytes, record.rest_to_world);
    }

    void operator()(EventRecord& record) const {
        SceneEvent& event = record.event;
        bytes.choice(event.kind, SceneEventKind::crumbled);
        transfer_island(bytes, event.island);
        transfer_vector(bytes, event.at, max_scene_value);
        transfer_vector(bytes, event.direction, 2);
        bytes.number(event.energy);
        bytes.number(event.size);
        transfer_wide(bytes, event.tag);
        transfer_wide(bytes, event.body_tag);
        bytes.varint(record.asset);
        bytes.varint(record.fragment);
        bytes.require(event.energy >= 0 && event.size >= 0 && std::abs(length_squared(event.direction) - 1) < 1e-3F);
    }

    void operator()(MarkRecord& record) const {
        transfer_id(bytes, record.body);
        transfer_hit(record.entry);
        transfer_optional(bytes, record.exit, [&](Hit& exit) { transfer_hit(exit); });
        bytes.number(record.radius, max_scene_value);
    }

    void transfer_hit(Hit& hit) const {
        transfer_id(bytes, hit.fragment);
        transfer_vector(bytes, hit.point);
        transfer_vector(bytes, hit.normal, 2);
        bool is_skinned = hit.weights != Vec4{};
        bytes.flag(is_skinned);
        if (!is_skinned) return;
        for (std::uint16_t& joint : hit.joints) {
            bytes.word(joint);
        }
        transfer_vector(bytes, hit.weights, 2);
    }

    Bytes& bytes;
};

}  // namespace

void write_record(ByteWriter& bytes, Record record) {
    transfer_kind(bytes, record);
    std::visit(RecordBytes<ByteWriter>{bytes}, record);
}

Record read_record(ByteReader& bytes) {
    Record record;
    transfer_kind(bytes, record);
    std::visit(RecordBytes<ByteReader>{bytes}, record);
    return record;
}

}  // namespace sunder::detail
