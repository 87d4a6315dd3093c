#include "formats/import.hpp"

#include "files.hpp"
#include "refusal.hpp"

#include <assimp/BaseImporter.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>

#include <array>
#include <mutex>
#include <new>

namespace sunder::io::detail {
namespace {

constexpr std::array<const char*, 4> format_extensions{"fbx", "obj", "stl", "ply"};  // In the order of `Format`.

class MemoryFiles : public Assimp::IOSystem {
public:
    MemoryFiles(const CheckedFile& file, std::string name) : file_(file), name_(std::move(name)) {}

    bool Exists(const char* name) const override { return name == name_ || name == material_library_name; }
    char getOsSeparator() const override { return '/'; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        if (!Exists(name)) return nullptr;
        const ByteView bytes = as_bytes(name == name_ ? file_.content : file_.material_library);
        return new Assimp::MemoryIOStream(bytes.data(), bytes.size());
    }

    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    const CheckedFile& file_;
    std::string name_;
};

/// The first fault in an FBX object that this thread's import met.
std::string& first_fault() {
    thread_local std::string fault;
    return fault;
}

/// Assimp drops a malformed FBX mesh and goes on, and only its log tells of it.
class FaultLog : public Assimp::Logger {
public:
    bool attachStream(Assimp::LogStream* /*stream*/, unsigned /*severity*/) override { return false; }
    bool detachStream(Assimp::LogStream* /*stream*/, unsigned /*severity*/) override { return false; }

protected:
    void OnVerboseDebug(const char* /*message*/) override {}
    void OnDebug(const char* /*message*/) override {}
    void OnInfo(const char* /*message*/) override {}
    void OnWarn(const char* /*message*/) override {}

    void OnError(const char* message) override {
        const std::string_view text = message;
        const bool is_fault =
            text.starts_with("FBX-Parser") || text.starts_with("FBX-DOM") || text == std::bad_alloc().what();
        if (is_fault && first_fault().empty()) first_fault() = text;
    }
};

/// Assimp has one log for the whole process. A program that has set its own keeps it.
void listen_for_faults() {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    if (Assimp::DefaultLogger::isNullLogger()) Assimp::DefaultLogger::set(new FaultLog);
}

void keep_one_importer(Assimp::Importer& importer, const char* extension) {
    const Assimp::BaseImporter* wanted = importer.GetImporter(extension);
    for (std::size_t i = importer.GetImporterCount(); i-- > 0;) {
        Assimp::BaseImporter* other = importer.GetImporter(i);
        if (other != wanted && importer.UnregisterLoader(other) == aiReturn_SUCCESS) delete other;
    }
}

}  // namespace

std::shared_ptr<const aiScene> import_scene(const CheckedFile& file, Format format) {
    const char* extension = format_extensions[static_cast<std::size_t>(format)];
    const std::string name = std::string("model.") + extension;
    first_fault().clear();
    if (format == Format::fbx) listen_for_faults();

    const auto importer = std::make_shared<Assimp::Importer>();
    keep_one_importer(*importer, extension);
    importer->SetIOHandler(new MemoryFiles(file, name));
    importer->SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);

    const aiScene* scene = importer->ReadFile(name, 0);
    const std::string no_memory = std::bad_alloc().what();
    if (importer->GetErrorString() == no_memory || first_fault() == no_memory) throw std::bad_alloc();
    if (scene == nullptr) refuse(std::string("cannot be read: ") + importer->GetErrorString());
    if (!first_fault().empty()) refuse("is damaged: " + first_fault());
    return {importer, scene};
}

}  // namespace sunder::io::detail
