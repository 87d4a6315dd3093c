#include "serial/sections.hpp"

#include <algorithm>
#include <cassert>
#include <string>

namespace sunder::detail {
namespace {

// Byte offsets. The header is the magic, the version and the total length. A section is a checksum of the rest of it, a
// tag, a length and the content.
constexpr std::size_t whole_length_at = 12;
constexpr std::size_t tag_at = 8;
constexpr std::size_t length_at = 12;
constexpr std::size_t content_at = 20;

void append_text(std::vector<std::byte>& out, std::string_view text) {
    const auto bytes = std::as_bytes(std::span(text));
    out.insert(out.end(), bytes.begin(), bytes.end());
}

void overwrite(std::vector<std::byte>& out, std::size_t at, std::uint64_t value) {
    for (std::size_t i = 0; i < sizeof(value); ++i) {
        out[at + i] = static_cast<std::byte>(value >> (8 * i));
    }
}

std::string_view as_text(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Error refusal(const Format& format, const std::string& cause, ErrorCode code = ErrorCode::invalid_input) {
    std::string message = "the ";
    message.append(format.name).append(" ").append(cause);
    return {code, message};
}

Status check_header(const Format& format, ByteReader& reader, std::uint32_t& version) {
    const std::size_t size = reader.left();
    const std::string_view magic = as_text(reader.take_bytes(std::min(size, format.magic.size())));
    if (size == 0) return refusal(format, "is empty");
    if (!format.magic.starts_with(magic)) {
        return Error{ErrorCode::invalid_input, std::string("this is not a Sunder ").append(format.name)};
    }
    std::uint64_t whole_length = 0;
    reader.word(version);
    reader.word(whole_length);
    if (reader.failed()) return refusal(format, "is truncated, within its header");
    if (version > format.version) {
        const std::string cause = "has format version " + std::to_string(version) + ", newer than the " +
                                  std::to_string(format.version) + " that this release reads; update Sunder";
        return refusal(format, cause, ErrorCode::unsupported);
    }
    if (size < whole_length) {
        return refusal(format, "is truncated: it has " + std::to_string(size) + " of its " +
                                   std::to_string(whole_length) + " bytes");
    }
    if (version == 0 || size > whole_length) return refusal(format, "is corrupt: its header does not match its bytes");
    return {};
}

}  // namespace

SectionWriter::SectionWriter(const Format& format, std::vector<std::byte>& out) : out_(out) {
    assert(format.magic.size() + sizeof(format.version) == whole_length_at);
    out.clear();
    append_text(out, format.magic);
    ByteWriter writer(out);
    writer.word(format.version);
    writer.word(std::uint64_t{0});
}

std::size_t SectionWriter::begin(std::string_view tag) {
    assert(tag.size() == length_at - tag_at);
    const std::size_t start = out_.size();
    out_.resize(start + tag_at);
    append_text(out_, tag);
    out_.resize(start + content_at);
    return start;
}

void SectionWriter::end(std::size_t start) {
    overwrite(out_, start + length_at, out_.size() - start - content_at);
    overwrite(out_, start, checksum(std::span(out_).subspan(start + tag_at)));
    overwrite(out_, whole_length_at, out_.size());
}

Result<SectionReader> SectionReader::open(const Format& format, std::span<const std::byte> bytes) {
    assert(format.tags.size() <= max_tags);
    ByteReader reader(bytes);
    SectionReader sections(format);
    Status status = check_header(format, reader, sections.version_);
    while (status && reader.left() > 0) {
        status = sections.take_section(reader);
    }
    if (!status) return status.error();
    return sections;
}

Status SectionReader::take_section(ByteReader& reader) {
    std::uint64_t stored_sum = 0;
    std::uint64_t length = 0;
    reader.word(stored_sum);
    const std::span<const std::byte> tag = reader.take_bytes(length_at - tag_at);
    reader.word(length);
    const std::span<const std::byte> content = reader.take_bytes(length);
    if (reader.failed() || checksum({tag.data(), content.data() + content.size()}) != stored_sum) {
        return refusal(*format_, "is corrupt: a section fails its checksum");
    }

    const auto known = std::find(format_->tags.begin(), format_->tags.end(), as_text(tag));
    if (known == format_->tags.end()) {
        if (as_text(tag)[0] < 'A' || as_text(tag)[0] > 'Z') return {};
        return refusal(*format_, "needs a section that is newer than this release; update Sunder",
                       ErrorCode::unsupported);
    }
    Section& slot = sections_[static_cast<std::size_t>(known - format_->tags.begin())];
    if (slot.content.data() != nullptr) return refusal(*format_, "is corrupt: it has a section twice");
    slot = {content, stored_sum};
    return {};
}

const SectionReader::Section& SectionReader::find(std::string_view tag) const {
    const auto known = std::find(format_->tags.begin(), format_->tags.end(), tag);
    assert(known != format_->tags.end());
    return sections_[static_cast<std::size_t>(known - format_->tags.begin())];
}

void SectionReader::refuse(std::string_view tag) {
    status_ = refusal(*format_, std::string("is corrupt: its section ").append(tag).append(" is missing or unsound"));
}

}  // namespace sunder::detail
