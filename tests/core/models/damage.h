// Changes one field of a saved model at a time, as a damaged file would.
#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "tempolearn/common/options.h"

namespace tempolearn {

/// Calls `check` once for each way of damaging the value, which is whole again afterwards.
class Damager {
 public:
  explicit Damager(std::function<void()> check) : check_(std::move(check)) {}

  template <class T>
  void operator()(T& value) const {
    if constexpr (requires { value.fields(); }) {
      std::apply([this](auto&... fields) { ((*this)(fields), ...); }, value.fields());
    } else if constexpr (std::is_same_v<T, bool>) {
      tryEach(value, {!value});
    } else if constexpr (std::is_enum_v<T>) {
      tryEach(value, {static_cast<T>((static_cast<std::size_t>(value) + 1) % namesOf<T>().size())});
    } else if constexpr (std::is_integral_v<T>) {
      tryEach(value, {T(-2), T(-1), T(0), T(value + 1), std::numeric_limits<T>::max()});
    } else if constexpr (std::is_floating_point_v<T>) {
      tryEach(value, {-1, 0, value + 0.5, 1e300, kInfinity, kMissing});
    } else if constexpr (std::is_same_v<T, std::string>) {
      tryEach(value, {""});
    }
  }

  template <class T>
  void operator()(std::optional<T>& value) const {
    if (!value) return;
    (*this)(*value);
    tryEach(value, {std::nullopt});
  }

  template <class T>
  void operator()(std::vector<T>& list) const {
    if (list.empty()) return;
    (*this)(list[list.size() / 2]);
    std::vector<T> longer = list;
    longer.push_back(list.front());
    tryEach(list, {{}, {list.begin(), list.end() - 1}, {list.rbegin(), list.rend()}, longer});
  }

 private:
  template <class T>
  void tryEach(T& value, std::initializer_list<std::type_identity_t<T>> wrong) const {
    const T whole = value;
    for (const T& each : wrong) {
      value = each;
      check_();
    }
    value = whole;
  }

  std::function<void()> check_;
};

}  // namespace tempolearn
