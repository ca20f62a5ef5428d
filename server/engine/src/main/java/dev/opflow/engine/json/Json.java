package dev.opflow.engine.json;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.opflow.api.selection.Key;
import dev.opflow.api.view.View;
import dev.opflow.api.view.Wording;
import java.io.StringWriter;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.math.BigDecimal;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonFactoryBuilder;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.JsonGeneratorDelegate;
import tools.jackson.core.util.Separators;
import tools.jackson.core.util.Separators.Spacing;
import tools.jackson.databind.EnumNamingStrategies;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/**
 * JSON as Opflow reads and writes it: records by their components, enums in lower case, empty
 * optionals and undefined numbers as null.
 */
public final class Json {
  /** The deepest nesting that is read. */
  public static final int MAX_DEPTH = 100;

  /**
   * Writes, and reads what Opflow wrote. There a key may be a user's text, such as a category, so
   * keys have any length. They stay out of Jackson's table of names, which takes quadratic time to
   * fill with long ones.
   */
  public static final JsonMapper MAPPER =
      createMapper(
          factoryWithin(limits().maxNameLength(Integer.MAX_VALUE))
              .disable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES));

  /** Reads rows to predict for, whose few keys come again and again. */
  public static final JsonMapper ROWS = createMapper(factoryWithin(limits()));

  /** The most keys, values and brackets in a flow or a request. Each takes some 100 bytes. */
  private static final int MAX_TOKENS = 1_000_000;

  /** Reads flows and requests, of which a few megabytes could otherwise fill the memory. */
  public static final JsonMapper LIMITED =
      createMapper(factoryWithin(limits().maxTokenCount(MAX_TOKENS)));

  /** What is wrong with a text for which that throws a {@link StreamConstraintsException}. */
  public static final String PAST_A_LIMIT =
      "is nested more than %d deep, has more than %s, or has an absurdly long number or key"
          .formatted(MAX_DEPTH, Wording.count(MAX_TOKENS, "part"));

  private static final int EXCERPT_LENGTH = 60;

  private Json() {}

  /** Marks a sealed interface whose records are told apart by their name, under {@code type}. */
  @Retention(RetentionPolicy.RUNTIME)
  @JacksonAnnotationsInside
  @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
  public @interface Tagged {}

  /** A value on one line. */
  public static String write(Object value) {
    return MAPPER.writeValueAsString(value);
  }

  /** A value with one key to a line, so that changing one setting changes one line. */
  public static String pretty(Object value) {
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectNameValueSpacing(Spacing.AFTER)
            .withArrayElementSpacing(Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    DefaultPrettyPrinter printer =
        new DefaultPrettyPrinter(separators)
            .withObjectIndenter(new DefaultIndenter("  ", "\n"))
            .withArrayIndenter(DefaultPrettyPrinter.NopIndenter.instance());
    StringWriter text = new StringWriter();
    try (JsonGenerator out =
        new DoublesAsDecimals(MAPPER.writer().with(printer).createGenerator(text))) {
      MAPPER.writeValue(out, value);
    }
    return text + "\n";
  }

  /** A value as a tree. */
  public static JsonNode tree(Object value) {
    return MAPPER.valueToTree(value);
  }

  /** What the text says if it is JSON, or else the text itself. */
  public static JsonNode valueOrText(String text) {
    try {
      return text.isBlank() ? MAPPER.stringNode(text) : MAPPER.readTree(text);
    } catch (JacksonException _) {
      return MAPPER.stringNode(text);
    }
  }

  /** The start of a value, to quote in a message. */
  public static String excerpt(JsonNode value) {
    return StringUtils.abbreviate(value.toString(), "…", EXCERPT_LENGTH);
  }

  private static StreamReadConstraints.Builder limits() {
    return StreamReadConstraints.builder()
        .maxNestingDepth(MAX_DEPTH)
        .maxStringLength(Integer.MAX_VALUE);
  }

  private static JsonFactoryBuilder factoryWithin(StreamReadConstraints.Builder limits) {
    return JsonFactory.builder().streamReadConstraints(limits.build());
  }

  private static JsonMapper createMapper(JsonFactoryBuilder factory) {
    return JsonMapper.builder(factory.build())
        .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
        .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS) // Saving keeps a number's digits.
        .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
        .disable(EnumFeature.WRITE_ENUMS_USING_TO_STRING, EnumFeature.READ_ENUMS_USING_TO_STRING)
        .enumNamingStrategy(EnumNamingStrategies.KEBAB_CASE)
        .changeDefaultVisibility(visibility -> visibility.withIsGetterVisibility(Visibility.NONE))
        .addMixIn(View.class, TaggedByName.class)
        .addMixIn(Key.class, TaggedByName.class)
        .addModule(
            new SimpleModule()
                .addSerializer(Double.class, new FiniteOrNull())
                .addSerializer(double.class, new FiniteOrNull())
                .addSerializer(double[].class, new EachFiniteOrNull()))
        .build();
  }

  private static void writeFiniteOrNull(double value, JsonGenerator out) {
    if (Double.isFinite(value)) {
      out.writeNumber(value);
    } else {
      out.writeNull();
    }
  }

  @Tagged
  private interface TaggedByName {}

  /** A stored figure is read back as a decimal, so a fresh one is spelled as a decimal too. */
  private static final class DoublesAsDecimals extends JsonGeneratorDelegate {
    DoublesAsDecimals(JsonGenerator out) {
      super(out, false);
    }

    @Override
    public JsonGenerator writeNumber(double value) {
      return Double.isFinite(value)
          ? writeNumber(BigDecimal.valueOf(value))
          : super.writeNumber(value);
    }
  }

  private static final class FiniteOrNull extends ValueSerializer<Double> {
    @Override
    public void serialize(Double value, JsonGenerator out, SerializationContext context) {
      writeFiniteOrNull(value, out);
    }
  }

  private static final class EachFiniteOrNull extends ValueSerializer<double[]> {
    @Override
    public void serialize(double[] values, JsonGenerator out, SerializationContext context) {
      out.writeStartArray();
      for (double value : values) {
        writeFiniteOrNull(value, out);
      }
      out.writeEndArray();
    }
  }
}
