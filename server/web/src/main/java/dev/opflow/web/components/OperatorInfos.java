package dev.opflow.web.components;

import dev.opflow.api.Category;
import dev.opflow.api.Port;
import dev.opflow.engine.catalog.Cargo;
import dev.opflow.engine.catalog.OperatorInfo;
import dev.opflow.engine.components.Component;
import dev.opflow.engine.components.Ports;
import dev.opflow.engine.components.Terminal;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.settings.Setting;
import dev.opflow.engine.settings.SettingType;
import java.util.List;
import java.util.Optional;

/** Describes components and their ports to the editor, as operators are described. */
final class OperatorInfos {
  private OperatorInfos() {}

  /** The component that a path names. */
  static OperatorInfo of(String path, Component component) {
    String name = component.flow().name();
    return info(
        path,
        name.isBlank() ? path.substring(0, path.length() - FlowFile.SUFFIX.length()) : name,
        component.document().path("description").stringValue(""),
        "",
        component.ports(),
        component.form());
  }

  /** A kind of port. The editor has its texts. */
  static OperatorInfo of(Terminal kind) {
    Setting name =
        new Setting(
            Terminal.NAME,
            "",
            "",
            new SettingType.Text(),
            false,
            Optional.of(Json.tree(kind.cargo().toString())),
            false,
            Optional.empty(),
            Optional.empty());
    return info(
        kind.operator(),
        "",
        "",
        kind.isInput() ? "login-2" : "logout",
        kind.ports(),
        List.of(name));
  }

  private static OperatorInfo info(
      String id, String title, String help, String icon, Ports ports, List<Setting> settings) {
    return new OperatorInfo(
        id,
        title,
        Category.COMPONENTS,
        help,
        icon,
        1,
        new OperatorInfo.Ports(infos(ports.inputs()), infos(ports.outputs())),
        settings,
        List.of());
  }

  private static List<OperatorInfo.PortInfo> infos(List<Port> ports) {
    return ports.stream()
        .map(port -> new OperatorInfo.PortInfo(port.name(), Cargo.of(port), port.arity()))
        .toList();
  }
}
