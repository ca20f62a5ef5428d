package dev.opflow.data.database;

import dev.opflow.api.JdbcPasswords;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Resources;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.ShownWhen;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The settings that say where a database is, and how to sign in. None of them holds a password. */
public record Database(
    @Label("Database system") @Default("postgresql") Engine system,
    @ShownWhen(setting = "system", is = "postgresql") Optional<String> host,
    @ShownWhen(setting = "system", is = "postgresql") @Default("5432") @Range(min = 1, max = 65_535)
        int port,
    @ShownWhen(setting = "system", is = "postgresql") Optional<String> database,
    @Label("Address variable")
        @Help("The environment variable that holds the JDBC address")
        @ShownWhen(setting = "system", is = "other")
        Optional<String> addressVariable,
    @Label("JDBC address")
        @Help("In place of a variable, for flows that run from the command line")
        @ShownWhen(setting = "system", is = "other")
        @Advanced
        Optional<String> address,
    @ShownWhen(
            setting = "system",
            is = {"postgresql", "other"})
        Optional<String> user,
    @Help("The name of the environment variable that holds the password, such as OPFLOW_SECRET_DB")
        @ShownWhen(
            setting = "system",
            is = {"postgresql", "other"})
        Optional<String> passwordVariable,
    @Help("By default verified, and off on this computer")
        @ShownWhen(setting = "system", is = "postgresql")
        @Advanced
        Optional<Encryption> encryption) {

  private static final Pattern HOST = Pattern.compile("[\\w.-]+|\\[[\\p{XDigit}:.]+]");
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|\\[::1]");

  /** How the connection to PostgreSQL is protected. */
  public enum Encryption {
    @Label("On, with a verified certificate")
    VERIFIED,
    @Label("On, with any certificate")
    UNVERIFIED,
    OFF
  }

  /** Throws what is wrong with the settings, without connecting. */
  void check(Optional<?> file, Resources resources) {
    switch (system) {
      case POSTGRESQL -> {
        if (!HOST.matcher(required("host", host, "the name of the database's computer"))
            .matches()) {
          throw new ProblemException(
              "host",
              "Give the host's name or IP address alone, such as db.example.com. The port and the database have settings of their own.");
        }
        required("database", database, "the name of the database");
        required("user", user, "the name of the database's user");
      }
      case SQLITE -> {
        if (file.isEmpty()) {
          throw new ProblemException("file", "Choose the database's file.");
        }
      }
      case OTHER -> checkAddress(resources);
    }
    checkVariable("passwordVariable", passwordVariable);
  }

  /** Where the settings lead. Only this reads secrets, and finds the file. */
  Address locate(Supplier<Path> file, Resources resources) {
    Properties options = new Properties();
    if (system == Engine.SQLITE) {
      // No ATTACH or VACUUM INTO may open a further file. A URI has no room for options in a name.
      options.setProperty("limit_attached", "0");
      options.setProperty("enable_load_extension", "false");
      return new Address(system, "jdbc:sqlite:" + file.get().toAbsolutePath().toUri(), options);
    }
    stated(user).ifPresent(name -> options.setProperty("user", name));
    stated(passwordVariable)
        .ifPresent(name -> options.setProperty("password", resources.secret(name)));
    if (system == Engine.OTHER) {
      checkAddress(resources);
      return new Address(
          system,
          stated(addressVariable).map(resources::secret).or(() -> stated(address)).orElseThrow(),
          options);
    }
    addPostgresOptions(options);
    String name = URLEncoder.encode(stated(database).orElseThrow(), StandardCharsets.UTF_8);
    return new Address(
        system,
        "jdbc:postgresql://%s:%d/%s".formatted(stated(host).orElseThrow(), port, name),
        options);
  }

  /** A text setting's value, unless it is blank. */
  static Optional<String> stated(Optional<String> setting) {
    return setting.map(String::strip).filter(text -> !text.isEmpty());
  }

  /** The encryption, as PostgreSQL's clients spell it. */
  String sslMode() {
    return switch (chosenEncryption()) {
      case VERIFIED -> "verify-full";
      case UNVERIFIED -> "require";
      case OFF -> "disable";
    };
  }

  private Encryption chosenEncryption() {
    boolean isLocal = stated(host).filter(LOOPBACK.asMatchPredicate()).isPresent();
    return encryption.orElse(isLocal ? Encryption.OFF : Encryption.VERIFIED);
  }

  private void addPostgresOptions(Properties options) {
    options.setProperty("sslmode", sslMode());
    // Left to itself, the driver would take a password and certificates from the home folder.
    options.putIfAbsent("password", "");
    options.setProperty(
        "sslfactory",
        "org.postgresql.ssl."
            + (chosenEncryption() == Encryption.VERIFIED
                ? "DefaultJavaSSLFactory"
                : "NonValidatingFactory"));
    options.setProperty("ApplicationName", "Opflow");
    options.setProperty("reWriteBatchedInserts", "true");
    // The server then reads a text as its column's type, be that a date, a UUID or JSON.
    options.setProperty("stringtype", "unspecified");
  }

  private void checkAddress(Resources resources) {
    checkVariable("addressVariable", addressVariable);
    if (stated(address).isEmpty()) {
      required(
          "addressVariable",
          addressVariable,
          "the name of the environment variable that holds the JDBC address");
    } else if (stated(addressVariable).isPresent()) {
      throw new ProblemException(
          "address", "Give either the address or a variable that holds it, not both.");
    } else if (!JdbcPasswords.in(address.orElseThrow()).isEmpty()) {
      throw new ProblemException(
          "address",
          "This address holds a password, which would be saved with the flow. Take it out, and name a password variable.");
    } else if (resources.isConfined()) {
      throw new ProblemException(
          "address",
          "An address can make its driver open any file, so a server takes none from a flow. Put it in an environment variable such as OPFLOW_SECRET_ADDRESS, and name that.");
    }
  }

  /** The value is not quoted, since it may be the very password. */
  private static void checkVariable(String setting, Optional<String> name) {
    if (stated(name).filter(text -> !text.matches("[A-Za-z_]\\w*")).isPresent()) {
      throw new ProblemException(
          setting,
          "Give the name of an environment variable, such as OPFLOW_SECRET_DB, and not the secret itself.");
    }
  }

  private static String required(String setting, Optional<String> value, String what) {
    return stated(value)
        .orElseThrow(() -> new ProblemException(setting, "Give %s.".formatted(what)));
  }
}
