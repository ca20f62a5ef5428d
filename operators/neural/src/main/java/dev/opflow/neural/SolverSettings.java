package dev.opflow.neural;

import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.ShownWhen;
import java.util.Optional;

/** The constants of the solvers that take steps of a given size. */
public record SolverSettings(
    @Help("How much of each step carries over to the next")
        @Advanced
        @Default("0.9")
        @Range(min = 0, below = 1)
        @ShownWhen(setting = "solver", is = "sgd")
        double momentum,
    @Label("Beta 1")
        @Help("How slowly Adam forgets past gradients")
        @Advanced
        @Default("0.9")
        @Range(min = 0, max = 0.999999)
        @ShownWhen(
            setting = "solver",
            is = {"adam", "adamw"})
        double beta1,
    @Label("Beta 2")
        @Help("How slowly Adam forgets the squares of past gradients")
        @Advanced
        @Range(min = 0, max = 0.999999)
        @ShownWhen(
            setting = "solver",
            is = {"adam", "adamw"})
        Optional<Double> beta2,
    @Help("Keeps Adam from dividing by zero")
        @Advanced
        @Default("1e-8")
        @Range(above = 0)
        @ShownWhen(
            setting = "solver",
            is = {"adam", "adamw"})
        double epsilon,
    @Help("Times the learning rate, the share by which weights shrink in each step")
        @Advanced
        @Range(min = 0)
        @ShownWhen(setting = "solver", is = "adamw")
        Optional<Double> weightDecay,
    @Label("Clip gradient at")
        @Help("A longer gradient is shortened to this length; 0 sets no limit")
        @Advanced
        @Default("0")
        @Range(min = 0)
        @ShownWhen(
            setting = "solver",
            is = {"adam", "adamw", "sgd"})
        double clipNorm) {}
