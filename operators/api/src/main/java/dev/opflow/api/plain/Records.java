package dev.opflow.api.plain;

import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;

/** Takes records apart and puts them together, whether or not their class is public. */
public final class Records {
  private static final ClassValue<Shape> SHAPES =
      new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          return Shape.of(type);
        }
      };

  private Records() {}

  /** The components of a record class, in order. */
  public static List<RecordComponent> components(Class<?> type) {
    return SHAPES.get(type).components();
  }

  /** The values of a record's components, in order. */
  public static List<Object> values(Record record) {
    List<Object> values = new ArrayList<>();
    for (RecordComponent component : components(record.getClass())) {
      values.add(call(() -> component.getAccessor().invoke(record)));
    }
    return values;
  }

  /** A record with these values. Whatever its constructor throws comes through unchanged. */
  public static <R> R create(Class<R> type, List<?> values) {
    return type.cast(call(() -> SHAPES.get(type).constructor().newInstance(values.toArray())));
  }

  private static Object call(Reflection reflection) {
    try {
      return reflection.call();
    } catch (ReflectiveOperationException failure) {
      throw failure.getCause() instanceof RuntimeException thrown
          ? thrown
          : new IllegalStateException(failure);
    }
  }

  private interface Reflection {
    Object call() throws ReflectiveOperationException;
  }

  private record Shape(List<RecordComponent> components, Constructor<?> constructor) {
    static Shape of(Class<?> type) {
      if (!type.isRecord()) {
        throw new IllegalArgumentException(type.getSimpleName() + " is not a record");
      }
      List<RecordComponent> components = List.of(type.getRecordComponents());
      components.forEach(component -> component.getAccessor().setAccessible(true));
      Class<?>[] types = components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new);
      Constructor<?> constructor = (Constructor<?>) call(() -> type.getDeclaredConstructor(types));
      constructor.setAccessible(true);
      return new Shape(components, constructor);
    }
  }
}
