package dev.opflow.engine.catalog;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Port;
import dev.opflow.api.Trait;
import dev.opflow.engine.settings.Setting;
import java.util.List;

/** An operator as the editor and {@code opflow operators} describe it. */
public record OperatorInfo(
    String id,
    String title,
    Category category,
    String help,
    String icon,
    int version,
    Ports ports,
    List<Setting> settings,
    List<Trait> traits) {

  /** The ends of wires. */
  public record Ports(List<PortInfo> inputs, List<PortInfo> outputs) {}

  /** One end of a wire. */
  public record PortInfo(String name, Cargo type, Port.Arity arity) {
    static PortInfo of(Port port) {
      return new PortInfo(port.name(), Cargo.of(port), port.arity());
    }
  }

  /** Describes an operator. */
  public static OperatorInfo of(Definition definition) {
    Describe description = definition.description();
    Operator<?> operator = definition.operator();
    return new OperatorInfo(
        description.id(),
        description.title(),
        description.category(),
        description.help(),
        definition.icon(),
        description.version(),
        new Ports(
            operator.inputs().stream().map(PortInfo::of).toList(),
            operator.outputs().stream().map(PortInfo::of).toList()),
        definition.form().settings(),
        operator.traits().stream().sorted().toList());
  }
}
