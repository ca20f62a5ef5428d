package dev.opflow.api.python;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A call whose keywords can still be told apart, so that a search can vary them. */
public record Call(String function, List<Object> positional, Map<String, Keyword> keywords) {
  /** A keyword's value. It is written only if it is not what Python would take anyway. */
  public record Keyword(Object value, boolean isUsual) {}

  /** A call with these values, each of which has a {@link Code#literal}. */
  public static Call of(String function, Object... positional) {
    return new Call(function, List.of(positional), Map.of());
  }

  /** This call with one more keyword. */
  public Call with(String keyword, Object value) {
    return with(keyword, new Keyword(value, false));
  }

  /** This call with one more keyword, which is left unsaid where it has its usual value. */
  public Call with(String keyword, Object value, Object usual) {
    return with(keyword, new Keyword(value, Code.literal(value).equals(Code.literal(usual))));
  }

  /** This call with the flow's seed. */
  public Call seeded() {
    return with("random_state", Code.of("SEED"));
  }

  /** The call as it is written. */
  public Code code() {
    Stream<Code> stated =
        keywords.entrySet().stream()
            .filter(keyword -> !keyword.getValue().isUsual())
            .map(keyword -> Code.of(keyword.getKey() + "=%s", keyword.getValue().value()));
    return Code.of(
        "%s(%s)",
        new Code(function), Code.join(", ", Stream.concat(positional.stream(), stated).toList()));
  }

  private Call with(String name, Keyword keyword) {
    Map<String, Keyword> more = new LinkedHashMap<>(keywords);
    more.put(name, keyword);
    return new Call(function, positional, more);
  }
}
