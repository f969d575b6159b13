-- Triangles without exactly one best option for each of the 55 hands.
select
    game,
    upcard
from thorp_triangles
where is_best
group by all
having count(*) != 55 or count(distinct hand) != 55
