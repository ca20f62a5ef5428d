import { Button } from "@mantine/core";
import { TypeIcon } from "../app/TypeIcon";
import type { ColumnInfo, Role } from "../connection/protocol";
import type { JsonObject } from "../flow/document";
import { columnCount } from "../language/format";
import { roleName } from "../language/terms";
import { t } from "../language/translate";
import { ColumnList, ColumnName, RowChoice } from "./ColumnList";
import { useColumns } from "./form";
import { statedRoles, withRole } from "./roles";

const CHOICES: Role[] = ["feature", "label", "ignored", "weight"];
const EMPHASIS: Partial<Record<Role, string>> = {
  label: "strong",
  weight: "strong",
  ignored: "weak",
};

interface Props {
  stated: JsonObject;
  onChange(values: JsonObject): void;
}

/** Every column, with its type and its role. */
export function RolesTable({ stated, onChange }: Props) {
  const columns = useColumns().known.filter(({ role }) => role !== "part" && role !== "sampling");
  const roles = statedRoles(stated);
  const roleOf = ({ name, role }: ColumnInfo) =>
    roles.get(name) ?? (role === "label" || role === "weight" ? "feature" : role);
  const give = (some: ColumnInfo[], role: Role) =>
    onChange(
      withRole(
        stated,
        some.map(({ name }) => name),
        role,
      ),
    );
  const choicesOf = (column: ColumnInfo) => {
    const numeric = column.type === "integer" || column.type === "number";
    return [
      ...new Set([...CHOICES.filter((role) => role !== "weight" || numeric), roleOf(column)]),
    ];
  };
  if (columns.length === 0) return null;
  return (
    <ColumnList
      label={t("Roles")}
      columns={columns}
      row={(column) => (
        <>
          <TypeIcon type={column.type} />
          <ColumnName name={column.name} />
          <RowChoice
            label={t("Role of {column}", { column: column.name })}
            value={roleOf(column)}
            emphasis={EMPHASIS[roleOf(column)]}
            options={choicesOf(column).map((role) => ({ value: role, label: roleName(role) }))}
            onChange={(role) => give([column], role as Role)}
          />
        </>
      )}
      footer={(found) => (
        <>
          <span>{columnCount(found.length)}</span>
          <Button
            variant="subtle"
            size="compact-xs"
            onClick={() =>
              give(
                found.filter((column) => roleOf(column) === "ignored"),
                "feature",
              )
            }
          >
            {t("Use these")}
          </Button>
          <Button
            variant="subtle"
            size="compact-xs"
            onClick={() =>
              give(
                found.filter((column) => roleOf(column) === "feature"),
                "ignored",
              )
            }
          >
            {t("Ignore these")}
          </Button>
        </>
      )}
    />
  );
}
