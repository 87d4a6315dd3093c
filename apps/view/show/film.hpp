// Where recorded frames go. All is written in a folder beside the target and then moved, so a failure harms nothing.
#pragma once

#include "view/show/ffmpeg.hpp"

#include <optional>

namespace sunder::app::view {

enum class FilmKind : std::uint8_t { gif, mp4, pngs };

/// By its extension, in any letter case. A folder has none, or exists, or ends in a slash.
std::optional<FilmKind> film_kind_of(const std::filesystem::path& path);

struct FilmFormat {
    int width = 0;
    int height = 0;
    std::uint32_t frames = 60;  ///< So many are shown in `seconds`.
    std::uint32_t seconds = 1;
    std::uint32_t colors = 256;  ///< The most in a GIF.
};

/// Each call throws `Failure`.
class Film {
public:
    /// Fails at once if the path cannot be written, or if ffmpeg is needed and missing.
    Film(const std::filesystem::path& path, const FilmFormat& format);

    /// Four bytes a pixel, from the top row down.
    void add(std::span<const std::uint8_t> pixels);
    void finish();

    std::uint32_t frame_count() const { return frame_count_; }

private:
    /// It is removed with all that it holds.
    struct Workshop {
        explicit Workshop(const std::filesystem::path& target);
        ~Workshop();
        Workshop(const Workshop&) = delete;
        Workshop& operator=(const Workshop&) = delete;

        std::filesystem::path path;
    };

    void make_gif() const;
    void move_pngs() const;

    FilmKind kind_;
    std::filesystem::path path_;
    FilmFormat format_;
    Workshop workshop_;
    std::optional<Ffmpeg> encoder_;
    std::uint32_t frame_count_ = 0;
};

}  // namespace sunder::app::view
