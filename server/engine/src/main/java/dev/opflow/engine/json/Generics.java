package dev.opflow.engine.json;

import java.lang.invoke.MethodType;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;

/** Takes apart the declared type of a record component. */
public final class Generics {
  private Generics() {}

  /** The class without its type arguments, and boxed if it is primitive. */
  public static Class<?> raw(Type type) {
    return switch (type) {
      case Class<?> plain ->
          plain.isPrimitive() ? MethodType.methodType(plain).wrap().returnType() : plain;
      case ParameterizedType generic -> raw(generic.getRawType());
      case GenericArrayType array -> raw(array.getGenericComponentType()).arrayType();
      default -> throw new IllegalArgumentException(type + " is not a concrete type");
    };
  }

  /** A type argument, counted from 0. */
  public static Type argument(Type type, int index) {
    return ((ParameterizedType) type).getActualTypeArguments()[index];
  }
}
