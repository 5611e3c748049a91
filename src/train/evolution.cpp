#include "train/learner.h"

#include <algorithm>
#include <numeric>

namespace sandtable {
namespace {

/// The best third of a generation is kept, a third is crossed from those, and a third is mutated
/// from both. All genomes of a generation run on the same seeds, and each generation on new ones.
class Evolution final : public Learner {
public:
    explicit Evolution(const Training& training)
        : training_(training), plan_(training.plan), dice_(plan_.seed, "training", "evolution") {
        genomes_.resize(plan_.genomes, Genome(plan_.genes));
        for (Genome& genome : genomes_) {
            std::ranges::generate(genome, [this] { return below(actionCount()); });
        }
    }

    std::vector<Attempt> nextRound() override {
        std::vector<Attempt> attempts;
        for (std::size_t i = 0; generation_ < plan_.generations && i < genomes_.size(); ++i) {
            attempts.push_back(
                {policyOf(genomes_[i]), generation_ * plan_.runsPerGenome, plan_.runsPerGenome});
        }
        return attempts;
    }

    std::string learnFrom(std::span<const Episode> episodes) override {
        std::vector<double> earned(genomes_.size());
        for (std::size_t run = 0; run < episodes.size(); ++run) {
            earned[run / plan_.runsPerGenome] += episodes[run].reward;
        }
        std::vector<std::size_t> ranking(genomes_.size());
        std::iota(ranking.begin(), ranking.end(), 0);
        std::ranges::stable_sort(ranking, std::greater(),
                                 [&](std::size_t genome) { return earned[genome]; });

        const std::size_t third = (genomes_.size() + 2) / 3;
        const std::size_t unmutated = std::min(2 * third, genomes_.size() - 1);
        std::vector<Genome> next;
        next.reserve(genomes_.size());
        for (std::size_t i = 0; i < genomes_.size(); ++i) {
            next.push_back(i < third       ? genomes_[ranking[i]]
                           : i < unmutated ? crossed(std::span(next).first(third))
                                           : mutated(next[below(unmutated)]));
        }
        genomes_ = std::move(next);
        ++generation_;
        return {};
    }

    [[nodiscard]] Policy policy() const override { return policyOf(genomes_.front()); }

private:
    using Genome = std::vector<std::size_t>;

    [[nodiscard]] std::size_t actionCount() const { return training_.first.actions.size(); }
    std::size_t below(std::size_t count) { return dice_.bits(draws_++) % count; }

    [[nodiscard]] Policy policyOf(const Genome& genome) const {
        Policy policy = training_.first;
        policy.sequence = genome;
        return policy;
    }

    /// The head of one, and the tail of another.
    Genome crossed(std::span<const Genome> parents) {
        Genome child = parents[below(parents.size())];
        const Genome& other = parents[below(parents.size())];
        const auto cut = static_cast<std::ptrdiff_t>(below(child.size()));
        std::copy(other.begin() + cut, other.end(), child.begin() + cut);
        return child;
    }

    Genome mutated(Genome genome) {
        for (std::size_t& gene : genome) {
            gene = dice_.uniform(draws_++) < plan_.mutation ? below(actionCount()) : gene;
        }
        return genome;
    }

    const Training& training_;
    const TrainingPlan& plan_;
    RandomStream dice_;
    std::uint64_t draws_ = 0;
    std::vector<Genome> genomes_; ///< After the first generation, the best comes first.
    std::size_t generation_ = 0;
};

} // namespace

std::unique_ptr<Learner> evolution(const Training& training) {
    return std::make_unique<Evolution>(training);
}

} // namespace sandtable
