// Digests of the library's results, field by field, as padding differs between platforms.
#pragma once

#include <sunder/sunder.hpp>

#include "checks/body_checks.hpp"
#include "math/hash.hpp"

namespace sunder::test {

class ResultsDigest {
public:
    void add(std::uint64_t whole) { digest_.add(whole); }
    void add(float number) { digest_.add(number); }
    void add(Vec3 point) { digest_.add(point); }

    void add(std::span<const std::byte> bytes) {
        for (const std::byte byte : bytes) {
            digest_.add(static_cast<std::uint32_t>(byte));
        }
    }

    void add(Vec4 vector) {
        add(Vec3{vector.x, vector.y, vector.z});
        add(vector.w);
    }

    void add(Vec2 point) { add(Vec3{point.x, point.y, 0}); }

    template <class T>
    void add_all(const std::vector<T>& items) {
        for (const T& item : items) {
            add(item);
        }
    }

    void add(const Mesh& mesh) {
        add(mesh.key);
        add(mesh.origin);
        add_all(mesh.positions);
        add_all(mesh.normals);
        add_all(mesh.tangents);
        add_all(mesh.uv_sets.at(0));
        add_all(mesh.weights);
        digest_.add_all(mesh.indices);
    }

    void add(const Hull& hull) {
        add(hull.origin);
        add_all(hull.points);
        digest_.add_all(hull.indices);
    }

    void add(const MassProperties& mass) {
        add(mass.mass);
        add(mass.center);
        for (const float moment : mass.inertia) {
            add(moment);
        }
    }

    void add(const Plug& plug) {
        add(plug.direction);
        add(plug.mass);
        add(plug.mesh);
        add(plug.cell);
    }

    void add(const Wound& wound) {
        add(wound.at);
        add(wound.normal);
        add(wound.area);
    }

    void add(const Outcome& outcome) {
        add(outcome.edit.bytes);
        add(outcome.wall_area);
        add_all(outcome.ejecta.plugs());
        for (const BatchId batch : outcome.batches.changed) {
            add(std::uint64_t{batch.region});
        }
        add_all(outcome.wounds);
    }

    void add(const Body& body) {
        add(body.digest());
        add(snapshot_of(body));
        for (const Island& island : islands_of(body)) {
            add(must(body.mesh(island.id)));
            add_all(must(body.hulls(island.id)));
            add(must(body.mass(island.id)));
        }
    }

    std::uint64_t value() const { return digest_.value(); }

private:
    detail::Digest digest_;
};

}  // namespace sunder::test
