#include "view/show/film.hpp"

#include "common/job.hpp"
#include "view/failure.hpp"

#include <fmt/format.h>
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#include <cstdlib>
#include <fstream>
#include <system_error>

namespace sunder::app::view {
namespace {

namespace fs = std::filesystem;

bool is_frame_name(const std::string& name) {
    const std::size_t digits = std::string_view("frame_").size();
    const std::size_t end = name.find_first_not_of("0123456789", digits);
    return name.starts_with("frame_") && end != std::string::npos && end > digits && name.substr(end) == ".png";
}

fs::path checked_target(const fs::path& given, FilmKind kind) {
    fs::path path = fs::weakly_canonical(fs::absolute(given));
    if (!path.has_filename()) path = path.parent_path();
    const bool suits = kind == FilmKind::pngs ? fs::is_directory(path) : fs::is_regular_file(path);
    if (fs::exists(path) && !suits) {
        throw Failure(fmt::format("{}: is there already, and is no {}", given.string(),
                                  kind == FilmKind::pngs ? "folder" : "plain file"));
    }
    return path;
}

}  // namespace

std::optional<FilmKind> film_kind_of(const fs::path& path) {
    std::error_code ignored;
    if (path.empty()) return std::nullopt;
    if (has_extension(path, ".gif")) return FilmKind::gif;
    if (has_extension(path, ".mp4")) return FilmKind::mp4;
    if (!path.has_extension() || fs::is_directory(path, ignored)) return FilmKind::pngs;
    return std::nullopt;
}

Film::Workshop::Workshop(const fs::path& target) {
    // A folder that is there may be all that can be written to.
    const fs::path folder = fs::is_directory(target) ? target : target.parent_path();
    std::string name = (folder / ".sunder-view-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) {
        throw Failure(
            fmt::format("{}: cannot be written: {}", target.string(), std::generic_category().message(errno)));
    }
    path = name;
}

Film::Workshop::~Workshop() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
}

Film::Film(const fs::path& path, const FilmFormat& format)
    : kind_(film_kind_of(path).value()), path_(checked_target(path, kind_)), format_(format), workshop_(path_) {
    if (kind_ == FilmKind::pngs) return;
    std::vector<std::string> words{"-f",         "rawvideo",
                                   "-pix_fmt",   "rgb0",
                                   "-s",         fmt::format("{}x{}", format.width, format.height),
                                   "-framerate", fmt::format("{}/{}", format.frames, format.seconds),
                                   "-i",         "pipe:0"};
    if (kind_ == FilmKind::mp4) {
        // Players want an even size and these colours.
        words.insert(words.end(), {"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p", "-crf", "18",
                                   "-movflags", "+faststart", "-f", "mp4", ffmpeg_path(workshop_.path / "film")});
    } else {
        words.insert(words.end(), {"-c:v", "ffv1", "-f", "nut", ffmpeg_path(workshop_.path / "lossless")});
    }
    encoder_.emplace(words, workshop_.path / "log");
}

void Film::add(std::span<const std::uint8_t> pixels) {
    const std::uint32_t number = frame_count_++;
    if (encoder_) return encoder_->write(pixels);

    const auto append = [](void* stream, void* bytes, int count) {
        static_cast<std::ofstream*>(stream)->write(static_cast<const char*>(bytes), count);
    };
    std::ofstream file(workshop_.path / fmt::format("frame_{:05}.png", number), std::ios::binary);
    const int encoded = stbi_write_png_to_func(append, &file, format_.width, format_.height, 4, pixels.data(), 0);
    file.close();
    if (encoded == 0 || !file) throw Failure(path_.string() + ": a frame cannot be written; is the disk full?");
}

void Film::finish() {
    if (!encoder_) return move_pngs();
    encoder_->finish();
    if (kind_ == FilmKind::gif) make_gif();
    fs::rename(workshop_.path / "film", path_);
}

/// One pass chooses the colours for the whole clip, and a second uses them.
void Film::make_gif() const {
    const std::string frames = ffmpeg_path(workshop_.path / "lossless");
    const std::string palette = ffmpeg_path(workshop_.path / "palette");
    const std::string choose_colors = fmt::format("palettegen=max_colors={}", format_.colors);
    Ffmpeg({"-i", frames, "-vf", choose_colors, "-c:v", "png", "-f", "image2pipe", palette}, workshop_.path / "log")
        .finish();

    // Viewers slow down a GIF of over 50 frames a second.
    const std::string pace = format_.frames > 50 * format_.seconds ? "fps=50" : "null";
    const std::string filters =
        fmt::format("[0]{}[paced];[paced][1]paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle", pace);
    Ffmpeg({"-i", frames, "-f", "png_pipe", "-i", palette, "-lavfi", filters, "-f", "gif",
            ffmpeg_path(workshop_.path / "film")},
           workshop_.path / "log")
        .finish();
}

/// An earlier recording's frames go, so that a longer one leaves no tail. Other files stay.
void Film::move_pngs() const {
    fs::create_directory(path_);
    for (const fs::directory_entry& entry : fs::directory_iterator(path_)) {
        if (is_frame_name(entry.path().filename().string())) fs::remove(entry.path());
    }
    for (const fs::directory_entry& entry : fs::directory_iterator(workshop_.path)) {
        fs::rename(entry.path(), path_ / entry.path().filename());
    }
}

}  // namespace sunder::app::view
