// A scene's messages: a header, records, and a seal. Each names the seal of the one before, so a peer takes them only
// in their order, and only from one history.
#pragma once

#include <sunder/result.hpp>

#include "scene/records.hpp"

namespace sunder::detail {

inline constexpr std::size_t seal_size = 8;

/// Writes the last `seal_size` bytes of a message, from all before them. It is SipHash-2-4, so it cannot be done
/// without the key.
void seal_message(std::span<std::byte> message, std::uint64_t key);

/// How far a stream has come. A save holds it.
struct StreamPosition {
    std::uint64_t next_number = 0;
    std::uint64_t last_seal = 0;
    /// The start of the next message. A server has written these records. A peer that joined from its save has had
    /// their changes with that.
    std::vector<std::byte> records;
};

/// A message that is whole, and is the next. Its spans point into the message.
struct OpenedMessage {
    std::uint64_t tick = 0;
    std::vector<Record> records;
};

class Stream {
public:
    Stream(bool is_on, std::uint64_t key) : is_on_(is_on), key_(key) {}

    bool is_on() const { return is_on_; }
    StreamPosition& position() { return position_; }
    const StreamPosition& position() const { return position_; }

    /// It does nothing unless the stream is on.
    template <class Kind>
    void write(const Kind& record) {
        ByteWriter bytes(position_.records);
        if (is_on_) write_record(bytes, record);
    }

    /// Makes a message of the records, or leaves `out` empty if there are none.
    void finish(std::uint64_t tick, std::vector<std::byte>& out);

    // For a peer.
    Result<OpenedMessage> open(std::span<const std::byte> message) const;
    /// Moves past a message that has been opened and applied.
    void pass(std::span<const std::byte> message);

private:
    bool is_on_;
    std::uint64_t key_;
    StreamPosition position_;
};

}  // namespace sunder::detail
