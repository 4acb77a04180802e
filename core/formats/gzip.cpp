#include "core/formats/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

#include <new>
#include <utility>

#include "core/support/format.h"

namespace hlocheck {
namespace {

// Memory that is never written costs nothing, so guess high.
constexpr size_t kUsualExpansion = 16;

class Inflater {
 public:
  explicit Inflater(std::string_view bytes) {
    constexpr int kGzipWrapper = 16;
    stream_.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream_.avail_in = static_cast<uInt>(bytes.size());
    if (inflateInit2(&stream_, MAX_WBITS + kGzipWrapper) != Z_OK) throw std::bad_alloc();
  }
  ~Inflater() { inflateEnd(&stream_); }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;

  size_t Read(char* buffer, size_t size) {
    stream_.next_out = reinterpret_cast<Bytef*>(buffer);
    stream_.avail_out = static_cast<uInt>(size);
    while (stream_.avail_out != 0 && status_ == Z_OK) {
      status_ = inflate(&stream_, Z_NO_FLUSH);
      if (status_ == Z_STREAM_END && IsGzip(rest())) status_ = inflateReset(&stream_);
    }
    if (status_ == Z_MEM_ERROR) throw std::bad_alloc();
    return size - stream_.avail_out;
  }

  std::string Fault() const {
    if (status_ == Z_OK) return {};
    if (status_ == Z_BUF_ERROR) return "is cut short";
    if (status_ != Z_STREAM_END) {
      return Format("is damaged: {}", stream_.msg != nullptr ? stream_.msg : zError(status_));
    }
    // Archivers pad with zeros.
    return rest().find_first_not_of('\0') == std::string_view::npos
               ? ""
               : "has other bytes after its compressed data";
  }

 private:
  std::string_view rest() const {
    return {reinterpret_cast<const char*>(stream_.next_in), stream_.avail_in};
  }

  z_stream stream_{};
  int status_ = Z_OK;
};

}  // namespace

Gunzipped Gunzip(std::string_view bytes, size_t limit) {
  Inflater inflater(bytes);
  Input contents =
      Input::FromStream(kUsualExpansion * bytes.size(), limit,
                        [&](char* buffer, size_t size) { return inflater.Read(buffer, size); });
  return {std::move(contents), inflater.Fault()};
}

}  // namespace hlocheck
