<effect>
	<param name="radius" default="SIZE" />
%if RED
%include "./red.inc"
%endif
</effect>
