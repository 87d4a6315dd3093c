// An FBX file in text that a test can put together.
#pragma once

#include "support.hpp"

#include <algorithm>
#include <string>

namespace sunder::io::testing {

/// One triangle on the node "blade", with whatever else a test adds.
struct FbxFile {
    std::string settings{};
    std::string blade{};  ///< The node's properties.
    std::string objects{};
    std::string connections = "C: \"OO\",2,0\n";
    std::string header{};

    std::string text() const {
        return "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n" + header +
               "}\nGlobalSettings: {\nProperties70: {\n" + settings + "}\n}\nObjects: {\n" + R"(
            Geometry: 1, "Geometry::", "Mesh" {
                Vertices: *9 {
                    a: 0,0,0,100,0,0,0,0,200
                }
                PolygonVertexIndex: *3 {
                    a: 0,1,-3
                }
            }
            )" +
               node(2, "blade", blade) + objects + "}\nConnections: {\nC: \"OO\",1,2\n" + connections + "}\n";
    }

    /// `record` is all of it but its id, which is written %.
    void add(int id, const std::string& record) { objects += replaced(record, "%", std::to_string(id)) + '\n'; }

    void link(int child, int parent, const std::string& driven = "") {
        const std::string ids = std::to_string(child) + ',' + std::to_string(parent);
        connections += driven.empty() ? "C: \"OO\"," + ids + '\n' : "C: \"OP\"," + ids + ",\"" + driven + "\"\n";
    }

    void add_node(int id, int parent, const std::string& name, const std::string& properties = "") {
        objects += node(id, name, properties);
        link(id, parent);
    }

    static std::string node(int id, const std::string& name, const std::string& properties) {
        return "Model: " + std::to_string(id) + ", \"Model::" + name +
               "\", \"Mesh\" {\nVersion: 232\nProperties70: {\n" + properties + "}\n}\n";
    }
};

inline std::string property(const std::string& name, const std::string& type, const std::string& value) {
    return "P: \"" + name + "\", \"" + type + R"(", "", "",)" + value + '\n';
}

inline std::string translation(const std::string& value) {
    return property("Lcl Translation", "Lcl Translation", value);
}

/// A record that holds an array.
inline std::string fbx_array(const std::string& name, const std::string& numbers) {
    const auto count = std::count(numbers.begin(), numbers.end(), ',') + 1;
    return name + ": *" + std::to_string(count) + " {\na: " + numbers + "\n}\n";
}

}  // namespace sunder::io::testing
