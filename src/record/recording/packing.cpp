#include "record/recording/packing.h"

#include "core/json_text.h"
#include "record/recording/fault.h"
#include "record/recording/portable_paths.h"

#include <fmt/format.h>
#include <zstd.h>

#include <bit>
#include <cmath>

namespace sandtable {

std::string compressed(std::string_view bytes) {
    if (bytes.size() > mostUnpackedBytes) {
        throw RecordingFault("cannot write the recording: one tick's results exceed 128 MB");
    }
    const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(),
                                                                          ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string result(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size =
        ZSTD_compress2(context.get(), result.data(), result.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) {
        throw RecordingFault(std::string("cannot write the recording: ") + ZSTD_getErrorName(size));
    }
    result.resize(size);
    result.shrink_to_fit();
    return result;
}

std::string decompressed(std::string_view bytes) {
    const auto size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    Unpacker::expect(size != ZSTD_CONTENTSIZE_UNKNOWN && size != ZSTD_CONTENTSIZE_ERROR);
    if (size > mostUnpackedBytes) {
        throw RecordingFault::damaged(
            fmt::format("a stored value is larger than {} MB", mostUnpackedBytes >> 20U));
    }
    std::string result(size, '\0');
    Unpacker::expect(ZSTD_decompress(result.data(), size, bytes.data(), bytes.size()) == size);
    return result;
}

void Packer::put(double number) {
    std::array<char, sizeof(double)> lowFirst{};
    auto bits = std::bit_cast<std::uint64_t>(number);
    for (char& byte : lowFirst) {
        byte = static_cast<char>(bits);
        bits >>= 8U;
    }
    bytes.append(lowFirst.data(), lowFirst.size());
}

void Packer::put(const Json& value) {
    putText(formatJsonLine(value));
}

void Unpacker::expect(bool sound) {
    if (!sound) {
        throw RecordingFault::damaged("its stored results cannot be decoded");
    }
}

std::uint64_t Unpacker::takeCount() {
    std::uint64_t count = 0;
    for (unsigned shift = 0;; shift += 7) {
        expect(!rest_.empty() && shift < 64);
        const auto byte = static_cast<std::uint8_t>(rest_.front());
        rest_.remove_prefix(1);
        count |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) {
            return count;
        }
    }
}

std::int64_t Unpacker::takeSigned() {
    const std::uint64_t count = takeCount();
    return static_cast<std::int64_t>((count & 1U) != 0 ? ~(count >> 1U) : count >> 1U);
}

std::string_view Unpacker::takeText() {
    const std::uint64_t size = takeCount();
    expect(size <= rest_.size());
    const std::string_view text = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return text;
}

void Unpacker::take(double& number) {
    expect(rest_.size() >= sizeof(double));
    std::uint64_t bits = 0;
    for (unsigned byte = 0; byte < sizeof(double); ++byte) {
        bits |= std::uint64_t{static_cast<std::uint8_t>(rest_[byte])} << (8 * byte);
    }
    rest_.remove_prefix(sizeof(double));
    number = std::bit_cast<double>(bits);
    expect(std::isfinite(number));
}

void Unpacker::take(Path& path) {
    path = pathInRecording(bounds_.folder, takeText());
}

void Unpacker::take(Json& value) {
    Diagnostics ignored;
    value = parseJson(takeText(), {}, ignored).value_or(Json());
}

} // namespace sandtable
