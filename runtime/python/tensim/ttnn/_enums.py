"""ttnn's enumerations, with its values."""

from enum import Enum


class Choice(Enum):
    def __repr__(self) -> str:
        return str(self)


class DataType(Choice):
    BFLOAT16 = 0
    FLOAT32 = 1
    UINT32 = 2
    BFLOAT8_B = 3
    BFLOAT4_B = 4
    UINT8 = 5
    UINT16 = 6
    INT32 = 7
    FP8_E4M3 = 8
    INT8 = 9


class Layout(Choice):
    ROW_MAJOR = 0
    TILE = 1


class StorageType(Choice):
    HOST = 0
    DEVICE = 1


class BufferType(Choice):
    DRAM = 0
    L1 = 1
    L1_SMALL = 3


class TensorMemoryLayout(Choice):
    INTERLEAVED = 0
    HEIGHT_SHARDED = 2
    WIDTH_SHARDED = 3
    BLOCK_SHARDED = 4


class ShardOrientation(Choice):
    ROW_MAJOR = 0
    COL_MAJOR = 1


class ShardStrategy(Choice):
    HEIGHT = 1
    WIDTH = 2
    BLOCK = 3


class MathFidelity(Choice):
    LoFi = 0
    HiFi2 = 2
    HiFi3 = 3
    HiFi4 = 4


class UnpackToDestMode(Choice):
    UnpackToDestFp32 = 0
    Default = 1


class DataMovementProcessor(Choice):
    RISCV_0 = 0
    RISCV_1 = 1


class NOC(Choice):
    NOC_0 = 0
    NOC_1 = 1
    RISCV_0_default = 0
    RISCV_1_default = 1


class NOC_MODE(Choice):
    DM_DEDICATED_NOC = 0
    DM_DYNAMIC_NOC = 1


class CoreType(Choice):
    TENSIX = 5
    ETH = 11
    WORKER = 12


class Arch(Choice):
    WORMHOLE_B0 = 2
    BLACKHOLE = 3
    QUASAR = 4


class KernelBuildOptLevel(Choice):
    O1 = 0
    O2 = 1
    O3 = 2
    O0 = 3
    Os = 4
    Ofast = 5
    Oz = 6


bfloat16 = DataType.BFLOAT16
float32 = DataType.FLOAT32
bfloat8_b = DataType.BFLOAT8_B
bfloat4_b = DataType.BFLOAT4_B
int32 = DataType.INT32
uint32 = DataType.UINT32
uint16 = DataType.UINT16
uint8 = DataType.UINT8
int8 = DataType.INT8
fp8_e4m3 = DataType.FP8_E4M3
ROW_MAJOR_LAYOUT = Layout.ROW_MAJOR
TILE_LAYOUT = Layout.TILE
DEVICE_STORAGE_TYPE = StorageType.DEVICE
