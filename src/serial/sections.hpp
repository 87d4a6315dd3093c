// The container format of stored assets and snapshots: a header, followed by tagged sections that each have a checksum.
#pragma once

#include <sunder/result.hpp>

#include "serial/bytes.hpp"

#include <string_view>

namespace sunder::detail {

struct Format {
    std::string_view magic;  ///< Eight bytes.
    std::uint32_t version = 1;
    std::string_view name;  ///< For messages.
    /// The known section tags, of four letters each. An unknown tag that starts with a capital marks a required
    /// section, and a reader refuses the file. It skips any other unknown section.
    std::span<const std::string_view> tags;
};

class SectionWriter {
public:
    /// Empties `out`, and writes the header to it.
    SectionWriter(const Format& format, std::vector<std::byte>& out);

    /// `fill(writer)` writes the content.
    template <class Fill>
    void add(std::string_view tag, Fill fill) {
        const std::size_t start = begin(tag);
        ByteWriter writer(out_);
        fill(writer);
        end(start);
    }

    void add_bytes(std::string_view tag, std::span<const std::byte> content) {
        add(tag, [&](ByteWriter& /*writer*/) { out_.insert(out_.end(), content.begin(), content.end()); });
    }

private:
    std::size_t begin(std::string_view tag);
    void end(std::size_t start);

    std::vector<std::byte>& out_;
};

class SectionReader {
public:
    /// Checks the header and every checksum. The reader keeps pointers to `format` and `bytes`, which must outlive it.
    static Result<SectionReader> open(const Format& format, std::span<const std::byte> bytes);

    std::uint32_t version() const { return version_; }

    /// Empty if there is no such section.
    std::span<const std::byte> content(std::string_view tag) const { return find(tag).content; }
    std::uint64_t checksum_of(std::string_view tag) const { return find(tag).checksum; }

    /// Calls `take(reader)`, which must consume the whole section. Once one section has failed, later calls do nothing.
    template <class Take>
    void read(std::string_view tag, Take take) {
        if (!status_) return;
        ByteReader reader(content(tag));
        take(reader);
        if (!reader.is_done()) refuse(tag);
    }

    const Status& status() const { return status_; }

private:
    static constexpr std::size_t max_tags = 16;

    struct Section {
        std::span<const std::byte> content;
        std::uint64_t checksum = 0;
    };

    explicit SectionReader(const Format& format) : format_(&format) {}

    const Section& find(std::string_view tag) const;
    Status take_section(ByteReader& reader);
    void refuse(std::string_view tag);

    const Format* format_;
    std::uint32_t version_ = 0;
    std::array<Section, max_tags> sections_{};
    Status status_;
};

}  // namespace sunder::detail
