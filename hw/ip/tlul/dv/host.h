// A TL-UL host for Verilator benches.
//
//   tlul::Host bus(model.tl_i.data(), model.tl_o.data(), [&] { model.eval(); }, [&] { Tick(); });
//   bus.AddBackPressure(seed);
//   bus.Write(OTBN_CMD_REG_OFFSET, OTBN_CMD_EXECUTE);
//   uint32_t status = bus.Read(OTBN_STATUS_REG_OFFSET);
//   bool refused = bus.Transact(tlul::Put(address, byte, /*bytes=*/1)).error;

#ifndef HW_IP_TLUL_DV_HOST_H_
#define HW_IP_TLUL_DV_HOST_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <random>
#include <stdexcept>

namespace tlul {

enum Opcode : uint8_t { kPutFullData = 0, kPutPartialData = 1, kGet = 4 };

struct Request {
  uint8_t opcode;
  uint32_t address;
  uint32_t data = 0;
  uint8_t size = 2;  // log2 of the byte count
  uint8_t mask = 0xf;
  uint8_t instr_type = 0x9;     // a data access
  uint8_t cmd_intg_flips = 0;   // check bits to invert, as a fault would
  uint8_t data_intg_flips = 0;  // likewise
};

struct Response {
  uint32_t data;
  bool error;
  bool intact;  // whether the data's check bits are right
};

Request Get(uint32_t address);
// Writes the low 1, 2 or 4 bytes of `value`, on the lanes that `address` selects.
Request Put(uint32_t address, uint32_t value, int bytes = 4);

// The seven check bits of a word, on the bus and in OTBN's memories and registers.
uint8_t DataCheckBits(uint32_t data);

struct Timeout : std::runtime_error {
  using runtime_error::runtime_error;
};

// A breach of the protocol throws std::runtime_error, and a device that never answers Timeout.
class Host {
 public:
  // `h2d` and `d2h` are the words of the model's ports. `settle` evaluates the model without a
  // clock edge, and `tick` runs one clock cycle.
  Host(uint32_t* h2d, const uint32_t* d2h, std::function<void()> settle,
       std::function<void()> tick);

  // From now on, pauses at random before requests and before taking responses.
  void AddBackPressure(uint32_t seed) { random_.emplace(seed); }

  Response Transact(const Request& request);

  // These also throw on an error response, and on data with bad check bits.
  uint32_t Read(uint32_t address);
  void Write(uint32_t address, uint32_t value, int bytes = 4);

 private:
  void Drive(const Request* request, bool d_ready);
  bool Hesitates() { return random_ && (*random_)() % 2; }

  uint32_t* h2d_;
  const uint32_t* d2h_;
  std::function<void()> settle_, tick_;
  std::optional<std::mt19937> random_;
  uint8_t source_ = 0;
};

}  // namespace tlul

#endif  // HW_IP_TLUL_DV_HOST_H_
