#include "rig_bytes.hpp"

#include "refusal.hpp"

#include <bit>
#include <cstring>
#include <type_traits>

namespace sunder::io::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "a rig's numbers are stored as they lie in memory");

class RigWriter {
public:
    template <class T>
    void value(const T& plain) {
        const ByteView view = bytes_at(&plain, sizeof(T));
        bytes.insert(bytes.end(), view.begin(), view.end());
    }

    template <class List, class Transfer>
    void list(const List& items, Transfer transfer) {
        value(static_cast<std::uint32_t>(items.size()));
        for (const auto& item : items) {
            transfer(item);
        }
    }

    Bytes bytes;
};

class RigReader {
public:
    template <class T>
    void value(T& plain) {
        static_assert(std::is_trivially_copyable_v<T>);
        if (rest.size() < sizeof(T)) refuse("has a rig that is truncated");
        std::memcpy(&plain, rest.data(), sizeof(T));
        rest = rest.subspan(sizeof(T));
    }

    /// The list grows as it is read, so a false count takes no memory.
    template <class List, class Transfer>
    void list(List& items, Transfer transfer) {
        std::uint32_t count = 0;
        value(count);
        while (items.size() < count) {
            items.push_back({});
            transfer(items.back());
        }
    }

    ByteView rest;
};

void transfer_rig(auto& stream, auto& rig) {
    const auto plain = [&](auto& item) { stream.value(item); };
    const auto transfer_channel = [&](auto& channel) {
        stream.value(channel.node);
        stream.value(channel.property);
        stream.value(channel.interpolation);
        stream.list(channel.times, plain);
        stream.list(channel.values, plain);
    };
    stream.list(rig.nodes, [&](auto& node) {
        stream.list(node.name, plain);
        stream.value(node.parent);
        stream.value(node.translation);
        stream.value(node.rotation);
        stream.value(node.scale);
    });
    stream.list(rig.joints, [&](auto& joint) {
        stream.value(joint.node);
        stream.value(joint.inverse_bind);
    });
    stream.list(rig.animations, [&](auto& animation) {
        stream.list(animation.name, plain);
        stream.list(animation.channels, transfer_channel);
    });
}

}  // namespace

Bytes encode_rig(const Rig& rig) {
    RigWriter writer;
    transfer_rig(writer, rig);
    return std::move(writer.bytes);
}

Rig decode_rig(ByteView bytes) {
    RigReader reader{bytes};
    Rig rig;
    transfer_rig(reader, rig);
    if (!reader.rest.empty()) refuse("has bytes past the end of its rig");
    if (const Status valid = validate(rig); !valid) refuse(valid.error().message);
    return rig;
}

}  // namespace sunder::io::detail
