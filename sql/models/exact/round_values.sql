-- One row per game and upcard: the upcard's probability, and its share of the round's value.
with by_play as (
    select
        play_id,
        upcard,
        sum(probability) as probability,
        sum(probability * ev) as share,
        sum(probability * natural_wins) as natural_wins
    from opening_values
    group by all
)

select
    rule_sets.game_id,
    by_play.upcard,
    by_play.probability,
    by_play.share + rule_sets.natural_pays * by_play.natural_wins as share
from by_play
inner join rule_sets using (play_id)
