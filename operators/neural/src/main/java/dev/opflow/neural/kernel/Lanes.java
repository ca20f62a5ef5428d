package dev.opflow.neural.kernel;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The processor's vectors. */
final class Lanes {
  static final VectorSpecies<Float> FLOATS =
      FloatVector.SPECIES_PREFERRED.length() > FloatMatrix.COLUMN_UNIT
          ? FloatVector.SPECIES_512
          : FloatVector.SPECIES_PREFERRED;
  static final VectorSpecies<Integer> INTS = FLOATS.withLanes(int.class);
  static final int LANES = FLOATS.length();

  /** AVX-512 and ARM have 32 vector registers, and AVX2 has 16. */
  static final boolean HAS_32_REGISTERS =
      LANES == 16 || System.getProperty("os.arch").equals("aarch64");

  private Lanes() {}
}
