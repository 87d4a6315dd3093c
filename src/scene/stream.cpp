#include "scene/stream.hpp"

#include <sunder/version.hpp>

#include "scene/scene_bytes.hpp"
#include "serial/keyed_hash.hpp"

#include <string>

namespace sunder::detail {
namespace {

constexpr std::uint8_t message_magic = 0xE5;
constexpr std::uint8_t message_version = 1;

struct MessageHeader {
    std::uint8_t magic = message_magic;
    std::uint8_t version = message_version;
    Index cut_version = sunder::cut_version;
    std::uint64_t number = 0;
    std::uint32_t link = 0;  ///< Half of the last message's seal.
    std::uint64_t tick = 0;
};

void transfer_header(auto& bytes, MessageHeader& header) {
    bytes.word(header.magic);
    bytes.word(header.version);
    bytes.varint(header.cut_version);
    transfer_wide(bytes, header.number);
    bytes.word(header.link);
    transfer_tick(bytes, header.tick);
}

std::uint64_t seal_for(std::span<const std::byte> message, std::uint64_t key) {
    return keyed_hash(message.first(message.size() - seal_size), key, ~key);
}

std::uint64_t seal_of(std::span<const std::byte> message) {
    return load_little_endian<std::uint64_t>(message.last(seal_size).data());
}

Status check_turn(const MessageHeader& header, const StreamPosition& position) {
    if (header.number == position.next_number && header.link == static_cast<std::uint32_t>(position.last_seal))
        return {};
    if (header.number == position.next_number) return Error{ErrorCode::mismatch, "the message is from another scene"};
    const char* fault =
        header.number > position.next_number ? "an earlier message is missing" : "the message is repeated or late";
    return Error{ErrorCode::mismatch, std::string(fault) + ": it is number " + std::to_string(header.number) +
                                          ", and the next is " + std::to_string(position.next_number)};
}

}  // namespace

void seal_message(std::span<std::byte> message, std::uint64_t key) {
    if (message.size() < seal_size) return;
    const std::uint64_t seal = seal_for(message, key);
    for (std::size_t i = 0; i < seal_size; ++i) {
        message.last(seal_size)[i] = static_cast<std::byte>(seal >> (8 * i));
    }
}

void Stream::finish(std::uint64_t tick, std::vector<std::byte>& out) {
    out.clear();
    if (!is_on_ || position_.records.empty()) return;
    MessageHeader header{
        .number = position_.next_number, .link = static_cast<std::uint32_t>(position_.last_seal), .tick = tick};
    ByteWriter bytes(out);
    transfer_header(bytes, header);
    bytes.put_bytes(position_.records);
    out.resize(out.size() + seal_size);
    seal_message(out, key_);
    pass(out);
}

Result<OpenedMessage> Stream::open(std::span<const std::byte> message) const {
    if (message.size() < seal_size + 2 || message[0] != std::byte{message_magic}) {
        return Error{ErrorCode::invalid_input, "these bytes are cut short, or are not a scene's message"};
    }
    if (seal_of(message) != seal_for(message, key_)) {
        return Error{ErrorCode::invalid_input, "the message is cut short or corrupt, or has another stream_key"};
    }
    ByteReader bytes(message.first(message.size() - seal_size));
    MessageHeader header;
    transfer_header(bytes, header);
    if (header.version > message_version || header.cut_version > cut_version) {
        return Error{ErrorCode::unsupported, "the message is from a later release of Sunder"};
    }
    if (const Status status = bytes.failed() ? Status{} : check_turn(header, position_); !status) return status.error();

    bytes.require(header.version > 0 &&
                  std::ranges::equal(bytes.take_bytes(position_.records.size()), position_.records));
    OpenedMessage opened{header.tick, {}};
    while (bytes.left() > 0) {
        opened.records.push_back(read_record(bytes));
    }
    if (bytes.failed()) return Error{ErrorCode::invalid_input, "the message has a value that is out of its range"};
    return opened;
}

void Stream::pass(std::span<const std::byte> message) {
    position_.last_seal = seal_of(message);
    ++position_.next_number;
    // An asset makes one message large, and that room is not kept.
    constexpr std::size_t max_kept_bytes = 1 << 16;
    position_.records.clear();
    if (position_.records.capacity() > max_kept_bytes) position_.records.shrink_to_fit();
}

}  // namespace sunder::detail
