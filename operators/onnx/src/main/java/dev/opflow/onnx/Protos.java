package dev.opflow.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.TensorProto;
import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import dev.opflow.api.ProblemException;
import dev.opflow.api.onnx.Element;
import dev.opflow.api.onnx.Tensor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Puts the constants and attributes of one file into ONNX's messages, as long as they fit. */
final class Protos {
  /** A protobuf message holds 2 GiB. The rest is for the nodes. */
  private static final long MAX_BYTES = 2_000_000_000;

  private long bytes;

  static int codeOf(Element element) {
    return TensorProto.DataType.valueOf(element.name()).getNumber();
  }

  TensorProto.Builder tensor(Tensor tensor) {
    Tensor.Constant constant = (Tensor.Constant) tensor.source();
    TensorProto.Builder proto = TensorProto.newBuilder().setDataType(codeOf(tensor.element()));
    LongStream.of(constant.shape()).forEach(proto::addDims);
    switch (constant.values()) {
      case double[] doubles -> {
        reserve((long) Double.BYTES * doubles.length);
        DoubleStream.of(doubles).forEach(proto::addDoubleData);
      }
      case float[] floats -> {
        reserve((long) Float.BYTES * floats.length);
        IntStream.range(0, floats.length).forEach(index -> proto.addFloatData(floats[index]));
      }
      case long[] longs -> wholes(longs).forEach(proto::addInt64Data);
      case String[] texts -> texts(texts).forEach(proto::addStringData);
      default -> throw new IllegalArgumentException("a constant is no array");
    }
    return proto;
  }

  AttributeProto.Builder attribute(Object value) {
    AttributeProto.Builder proto = AttributeProto.newBuilder();
    return switch (value) {
      case Integer whole -> proto.setType(AttributeType.INT).setI(whole);
      case Element element -> proto.setType(AttributeType.INT).setI(codeOf(element));
      case Float number -> proto.setType(AttributeType.FLOAT).setF(number);
      case String text -> proto.setType(AttributeType.STRING).setS(ByteString.copyFromUtf8(text));
      case Tensor tensor -> proto.setType(AttributeType.TENSOR).setT(tensor(tensor));
      case String[] texts -> proto.setType(AttributeType.STRINGS).addAllStrings(texts(texts));
      case long[] longs -> {
        wholes(longs).forEach(proto::addInts);
        yield proto.setType(AttributeType.INTS);
      }
      default -> throw new IllegalArgumentException("ONNX has no attribute like " + value);
    };
  }

  private LongStream wholes(long[] longs) {
    reserve(LongStream.of(longs).map(whole -> CodedOutputStream.computeInt64Size(1, whole)).sum());
    return LongStream.of(longs);
  }

  /** A forest repeats two words for millions of nodes, so equal texts share their bytes. */
  private List<ByteString> texts(String[] texts) {
    Map<String, ByteString> known = new HashMap<>();
    List<ByteString> encoded =
        Stream.of(texts)
            .map(text -> known.computeIfAbsent(text, ByteString::copyFromUtf8))
            .toList();
    reserve(encoded.stream().mapToLong(text -> CodedOutputStream.computeBytesSize(1, text)).sum());
    return encoded;
  }

  private void reserve(long more) {
    bytes += more;
    if (bytes > MAX_BYTES) {
      throw new ProblemException(
          "path",
          "This model would take more than the 2 GB that an ONNX file can hold. Save it as .opmodel, or train a smaller one.");
    }
  }
}
