-- One row per system and rank of the thirteen, so that tens weigh four times in a correlation.
select
    tags.system,
    tags.card,
    tags.tag
from counting_system_tags as tags
inner join range(1, 14) as ranks (rank) on tags.card = least(ranks.rank, 10)
