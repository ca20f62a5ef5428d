package dev.opflow.neural;

import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Inline;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.Widget;
import dev.opflow.learning.training.RegimenSettings;
import dev.opflow.neural.network.Activation;
import dev.opflow.neural.network.Initialisation;
import java.util.List;
import java.util.Optional;

/** The settings of both MLPs. Each that is left open takes the preset's value. */
public record MlpSettings(
    @Help(
            "Auto is the strongest recipe for tables. Textbook is one plain network, as in scikit-learn")
        @Default("auto")
        Preset preset,
    @Label("Hidden layers")
        @Help("The number of units in each hidden layer. With none, the model is linear")
        @Range(min = 1, max = 10_000)
        @Widget(Widget.Kind.LAYERS)
        Optional<List<Integer>> hidden,
    @Help("What each hidden unit does with its weighted sum") Optional<Activation> activation,
    @Help("How the weights are improved. L-BFGS suits small tables") Optional<Solver> solver,
    @Inline RegimenSettings regimen,
    @Inline LayerSettings layers,
    @Help("How the first weights are drawn") @Advanced Optional<Initialisation> initialisation,
    @Help("How many networks are trained and averaged") @Advanced @Range(min = 1, max = 64)
        Optional<Integer> networks,
    @Inline SolverSettings constants) {}
