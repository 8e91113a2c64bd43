#include "hw/ip/tlul/dv/host.h"

#include <array>
#include <bit>
#include <stdexcept>
#include <string>
#include <utility>

namespace tlul {
namespace {

using Bits = unsigned __int128;
using Masks = std::array<uint64_t, 7>;

constexpr int kPatienceCycles = 100'000;
constexpr Masks kDataMasks = {0x2606bd25, 0xdeba8050, 0x413d89aa, 0x31234ed1,
                              0xc2c1323b, 0x2dcc624c, 0x98505586};
constexpr Masks kHeaderMasks = {0x0103fff800007fff, 0x017c1ff801ff801f, 0x01bde1f87e0781e1,
                                0x01deee3b8e388e22, 0x01ef76cdb2c93244, 0x01f7bb56d5525488,
                                0x01fbdda769a46910};

uint8_t CheckBits(uint64_t value, const Masks& masks) {
  uint8_t bits = 0x2a;
  for (int k = 0; k < 7; ++k) bits ^= (std::popcount(value & masks[k]) & 1) << k;
  return bits;
}

struct Field {
  uint64_t value;
  int width;
};

// Concatenates fields, the most significant first, as a packed struct does.
Bits Pack(std::initializer_list<Field> fields) {
  Bits bits = 0;
  for (auto [value, width] : fields) bits = bits << width | value;
  return bits;
}

// tl_d2h_t, from its least significant field up.
struct DeviceToHost {
  explicit DeviceToHost(const uint32_t* words)
      : rest(Pack({{words[2], 32}, {words[1], 32}, {words[0], 32}})) {}

  uint32_t Take(int width) { return std::exchange(rest, rest >> width) & ((1ull << width) - 1); }

  Bits rest;
  uint32_t a_ready = Take(1), error = Take(1), data_intg = Take(7), rsp_intg = Take(7),
           data = Take(32), sink = Take(1), source = Take(8), size = Take(2), param = Take(3),
           opcode = Take(3), valid = Take(1);
};

void Require(bool condition, const char* complaint, uint32_t address) {
  if (!condition) {
    throw std::runtime_error("TL-UL address " + std::to_string(address) + ": " + complaint);
  }
}

}  // namespace

Request Get(uint32_t address) { return {.opcode = kGet, .address = address}; }

Request Put(uint32_t address, uint32_t value, int bytes) {
  const int lane = address % 4;
  return {.opcode = kPutFullData,
          .address = address,
          .data = value << 8 * lane,
          .size = static_cast<uint8_t>(bytes / 2),
          .mask = static_cast<uint8_t>(((1 << bytes) - 1) << lane & 0xf)};
}

uint8_t DataCheckBits(uint32_t data) { return CheckBits(data, kDataMasks); }

Host::Host(uint32_t* h2d, const uint32_t* d2h, std::function<void()> settle,
           std::function<void()> tick)
    : h2d_(h2d), d2h_(d2h), settle_(std::move(settle)), tick_(std::move(tick)) {
  Drive(nullptr, false);
}

void Host::Drive(const Request* request, bool d_ready) {
  Bits bits = d_ready;
  if (request) {
    const Request& r = *request;
    const Bits header = Pack({{r.instr_type, 4}, {r.address, 32}, {r.opcode, 3}, {r.mask, 4}});
    const uint8_t cmd_intg = CheckBits(header, kHeaderMasks) ^ r.cmd_intg_flips;
    const uint8_t data_intg = DataCheckBits(r.data) ^ r.data_intg_flips;
    const uint64_t user = Pack({{r.instr_type, 4}, {cmd_intg, 7}, {data_intg, 7}});
    bits = Pack({{1, 1},
                 {r.opcode, 3},
                 {0, 3},
                 {r.size, 2},
                 {source_, 8},
                 {r.address, 32},
                 {r.mask, 4},
                 {r.data, 32},
                 {user, 23},
                 {d_ready, 1}});
  }
  for (int i = 0; i < 4; ++i) h2d_[i] = bits >> 32 * i;
}

Response Host::Transact(const Request& request) {
  while (Hesitates()) tick_();
  ++source_;
  bool sent = false;
  for (int cycle = 0;; ++cycle) {
    if (cycle == kPatienceCycles) throw Timeout("no response on TL-UL");
    const bool d_ready = !Hesitates();
    Drive(sent ? nullptr : &request, d_ready);
    settle_();
    const DeviceToHost d(d2h_);
    tick_();
    sent |= d.a_ready;
    if (!d.valid || !d_ready) continue;

    Drive(nullptr, false);
    Require(sent && d.source == source_ && d.size == request.size &&
                d.opcode == (request.opcode == kGet),
            "the response does not match the request", request.address);
    const Bits header = Pack({{d.opcode, 3}, {d.size, 2}, {d.error, 1}});
    Require(d.rsp_intg == CheckBits(header, kHeaderMasks), "bad rsp_intg", request.address);
    return {.data = d.data, .error = d.error != 0, .intact = d.data_intg == DataCheckBits(d.data)};
  }
}

uint32_t Host::Read(uint32_t address) {
  const Response response = Transact(Get(address));
  Require(!response.error, "read refused", address);
  Require(response.intact, "bad data_intg", address);
  return response.data;
}

void Host::Write(uint32_t address, uint32_t value, int bytes) {
  Require(!Transact(Put(address, value, bytes)).error, "write refused", address);
}

}  // namespace tlul
