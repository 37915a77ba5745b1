#include "tempolearn/numerics/matrix.h"

#include <new>

namespace tempolearn {

Matrix Matrix::zeros(int rows, int columns) {
  // In WebAssembly a size has 32 bits, so the count of cells could wrap round to a small one.
  if (static_cast<double>(rows) * columns > static_cast<double>(std::vector<double>().max_size()))
    throw std::bad_alloc();
  return {rows, columns, std::vector<double>(cells(rows, columns))};
}

}  // namespace tempolearn
