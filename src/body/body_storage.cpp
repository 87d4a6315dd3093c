// The calls of `Body` that store it and bring it back.
#include "body/save/snapshot_format.hpp"

namespace sunder {

void Body::snapshot(std::vector<std::byte>& out) const {
    write_snapshot(*data_, {}, out);
}

Result<Body> Body::restore(const Asset& asset, std::span<const std::byte> snapshot, std::pmr::memory_resource* memory) {
    Result<detail::SectionReader> sections = detail::open_snapshot(snapshot);
    if (!sections) return sections.error();
    Result<detail::OwnedBodyData> data = read_snapshot(*sections, asset, memory);
    if (!data) return data.error();
    return Body(data->release());
}

}  // namespace sunder
