// A streaming JSON writer that takes any bytes as a string.
#pragma once

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <cmath>
#include <concepts>
#include <string>
#include <string_view>

#include "host/support/escape.h"

namespace hlocheck {

class JsonWriter {
 public:
  JsonWriter& Key(std::string_view key) { return Value(key); }
  JsonWriter& Value(std::string_view text) {
    const std::string valid = ValidUtf8(text);
    writer_.String(valid.data(), static_cast<rapidjson::SizeType>(valid.size()));
    return *this;
  }
  template <std::integral Number>
  JsonWriter& Value(Number number) {
    if constexpr (std::same_as<Number, bool>) {
      writer_.Bool(number);
    } else {
      writer_.Int64(static_cast<int64_t>(number));
    }
    return *this;
  }
  // A whole number is written as one. JSON has no infinity, so that is null.
  JsonWriter& Value(double number) {
    if (!std::isfinite(number)) return Null();
    if (number == std::trunc(number) && std::abs(number) < 0x1p63)
      return Value(static_cast<int64_t>(number));
    return After(writer_.Double(number));
  }

  JsonWriter& Null() { return After(writer_.Null()); }

  template <class Item>
  JsonWriter& Field(std::string_view key, const Item& value) {
    return Key(key).Value(value);
  }
  // Null for 0 or an empty string.
  template <class Item>
  JsonWriter& FieldOrNull(std::string_view key, const Item& value) {
    return value == Item() ? Key(key).Null() : Field(key, value);
  }

  JsonWriter& BeginObject() { return After(writer_.StartObject()); }
  JsonWriter& EndObject() { return After(writer_.EndObject()); }
  JsonWriter& BeginArray() { return After(writer_.StartArray()); }
  JsonWriter& EndArray() { return After(writer_.EndArray()); }

  // What has been written since the last call.
  std::string Take() {
    std::string text(buffer_.GetString(), buffer_.GetSize());
    buffer_.Clear();
    return text;
  }

 private:
  // RapidJSON's writer fails only on input that this class never gives it.
  JsonWriter& After(bool /*written*/) { return *this; }

  rapidjson::StringBuffer buffer_;
  rapidjson::Writer<rapidjson::StringBuffer> writer_{buffer_};
};

}  // namespace hlocheck
